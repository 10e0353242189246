#include "solvers/messages/reweighted_messages.h"

#include <cmath>
#include <numeric>

namespace mrf {
namespace {

// Rounding must never raise the bound, so floats give up a little more than they could have gained.
template <class T>
constexpr double kRoundingMargin = std::is_integral_v<T> ? 0 : 8 * std::numeric_limits<T>::epsilon();

}  // namespace

template <class T>
ReweightedMessages<T>::ReweightedMessages(std::shared_ptr<const LaneModel<T>> lanes, ThreadPool& pool)
    : lanes_(std::move(lanes)), labels_(lanes_->layout, 1), shifts_(lanes_->layout, lanes_->model->axes()) {
  for (int axis = 0; axis < lanes_->model->axes(); ++axis)
    sent_.emplace_back(lanes_->layout, lanes_->prior.labels).Clear(pool);
  labels_.Clear(pool);
  shifts_.Clear(pool, lanes_->prior.lift);  // which is what padding gets, if a pass writes it
}

template <class T>
size_t ReweightedMessages<T>::bytes() const {
  return lanes_->bytes() + sent_.size() * sent_[0].bytes() + labels_.bytes() + shifts_.bytes();
}

template <class T>
double ReweightedMessages<T>::fair_share() const {
  const GridMrf& model = *lanes_->model;
  return (1 - kRoundingMargin<T>) / (model.is_chain() ? 1 : model.axes());
}

template <class T>
Stencil<T> ReweightedMessages<T>::StencilFor(PassOptions options) const {
  options.axes = lanes_->model->axes();
  Stencil<T> stencil = lanes_->NewStencil();
  const auto read_along_axes = [&](const Field<T>* field, bool ahead) {
    for (int axis = 0; axis < options.axes; ++axis) {
      stencil.reads.push_back({field != nullptr ? field : &sent_[axis], 2 * axis + (ahead == options.forward ? 1 : 0)});
    }
  };
  read_along_axes(nullptr, true);
  read_along_axes(nullptr, false);
  if (lanes_->shortlists) {
    stencil.reads.push_back({&*lanes_->shortlists});
    read_along_axes(&*lanes_->shortlists, true);
  }
  if (options.decode) read_along_axes(&labels_, false);
  stencil.scratch_vectors = options.axes * lanes_->prior.scratch_vectors() + lanes_->prior.labels;
  stencil.kernel = [lanes = lanes_.get(), options](const Cells<T>& cells) {
    (lanes->shortlists ? lanes->kernels.reweight_shortlists : lanes->kernels.reweight)(lanes->prior, options, cells);
  };
  return stencil;
}

template <class T>
void ReweightedMessages<T>::Pass(const PassOptions& options, PixelRange range, ThreadPool& pool) {
  Outputs<T> outputs;
  for (Field<T>& field : sent_) outputs.push_back(&field);
  if (options.decode) outputs.insert(outputs.end(), {&labels_, &shifts_});
  RunWavefront(StencilFor(options), outputs, options.forward ? Order::kForward : Order::kBackward, range, pool);
}

// A chain's last pixel sends to nobody, and its shift is the chain's remaining minimum.
template <class T>
double ReweightedMessages<T>::Bound() const {
  const GridMrf& model = *lanes_->model;
  const Layout& layout = lanes_->layout;
  double sum = 0;
  if constexpr (std::is_integral_v<T>) {
    // Whole numbers add up to the same in any order.
    const auto count = static_cast<int64_t>(shifts_.row_size()) * layout.rows * layout.panels;
    const T* shifts = shifts_.Cell({0, 0, 0});
    sum = static_cast<double>(std::accumulate(shifts, shifts + count, -count * lanes_->prior.lift));
  } else {
    const int first_axis = model.width == 1 ? 1 : 0;
    const int end_axis = model.is_chain() ? first_axis + 1 : model.axes();
    for (int y = 0; y < model.height; ++y) {
      for (int x = 0; x < model.width; x += layout.strip) {
        const T* shifts = shifts_.Values({x, y});
        for (int column = 0; column < std::min(layout.strip, model.width - x);
             ++column, shifts += shifts_.cell_size()) {
          for (int axis = first_axis; axis < end_axis; ++axis) {
            sum += shifts[axis * layout.lanes] - kRoundingMargin<T> * std::abs(shifts[axis * layout.lanes]);
          }
        }
      }
    }
  }
  return lanes_->least_unary + sum * lanes_->encoding.unit;
}

// Where a pixel has sent since its neighbour did, the neighbour's message has been overwritten or is stale.
template <class T>
Incoming ReweightedMessages<T>::IncomingAt(Pixel pixel, bool forward, int turn) const {
  const GridMrf& model = *lanes_->model;
  const auto is_done = [&](Pixel which) { return forward ? model.Index(which) < turn : model.Index(which) > turn; };
  Incoming incoming(model.neighbours);
  for (int from = 0; from < model.neighbours; ++from) {
    if (!model.HasEdge(pixel, from)) continue;
    const Pixel neighbour = Neighbour(pixel, from);
    if ((LeadsOn(from) == forward) != is_done(neighbour)) incoming[from] = lanes_->Energies(sent_[from / 2], neighbour);
  }
  return incoming;
}

template <class T>
std::vector<double> ReweightedMessages<T>::Preview(const PassOptions& options, Pixel pixel, int axis) const {
  return lanes_->Energies(
      PreviewPixel(StencilFor({options.forward, false, options.share}), pixel, lanes_->model->axes())[axis]);
}

template class ReweightedMessages<uint16_t>;
template class ReweightedMessages<float>;
template class ReweightedMessages<double>;

}  // namespace mrf
