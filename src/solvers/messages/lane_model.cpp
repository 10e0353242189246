#include "solvers/messages/lane_model.h"

#include <cmath>
#include <limits>
#include <numeric>

namespace mrf {
namespace {

// Where a window's O(L·radius) on all lanes stops beating the O(L) methods. They hold for every vector width, since the
// methods round differently.
constexpr int kWidestLinearWindow = 1;
template <class T>
constexpr int kWidestQuadraticWindow = std::is_same_v<T, double> ? 16 : 256;

template <class T>
T ToLane(double value) {
  return static_cast<T>(std::is_integral_v<T> ? std::round(value) : value);
}

template <class T>
LanePrior<T> EncodePrior(const GridMrf& model, const Encoding& encoding) {
  LanePrior<T> lanes{.labels = model.labels,
                     .cap = ToLane<T>(encoding.pair_range),
                     .model = &model,
                     .largest_message = encoding.pair_range};
  if (!model.HasAttractivePrior()) return lanes;
  lanes.envelope = Envelope::kWindow;
  lanes.squared = model.prior.shape == PriorShape::kQuadratic;
  if (std::is_integral_v<T>) lanes.lift = lanes.cap;
  lanes.costs = {0};
  if (encoding.pair_range == 0) return lanes;

  const Prior& prior = model.prior;
  const double cap = prior.Cost(0, model.labels - 1);
  lanes.cap = ToLane<T>(cap / encoding.unit);
  lanes.is_untruncated = prior.truncation >= model.labels - 1;
  for (int distance = 1; prior.Cost(0, distance) < cap; ++distance) {
    lanes.costs.push_back(ToLane<T>(prior.Cost(0, distance) / encoding.unit));
    lanes.radius = distance;
  }
  if (prior.shape == PriorShape::kLinear && lanes.radius > kWidestLinearWindow) lanes.envelope = Envelope::kScan;
  if (prior.shape == PriorShape::kQuadratic && lanes.radius > kWidestQuadraticWindow<T>) {
    lanes.envelope = Envelope::kParabolas;
  }
  return lanes;
}

// cost(label) gives the stored costs. Returns the least, which is taken out.
template <class T, class Cost>
double EncodePixel(const LaneModel<T>& lanes, const Cost& cost, T* out) {
  const int labels = lanes.prior.labels;
  const ptrdiff_t stride = lanes.layout.lanes;
  const double factor = lanes.model->unary_weight / lanes.encoding.unit;
  const double cap = lanes.encoding.unary_cap;
  auto least = cost(0);
  for (int label = 1; label < labels; ++label) least = std::min(least, cost(label));
  for (int label = 0; label < labels; ++label) {
    const double excess = Array::Widen(cost(label)) - least;
    // However small its excess, a dearer label must not come to tie with the cheapest.
    const double floor = excess > 0 ? std::numeric_limits<T>::min() : 0;
    out[label * stride] = static_cast<T>(std::min(std::max(excess * factor, floor), cap));
  }
  return least;
}

// Returns the sum of the pixels' least stored costs.
template <class T>
double EncodeWide(LaneModel<T>& lanes, ThreadPool& pool) {
  const GridMrf& model = *lanes.model;
  std::vector<double> minima(model.pixels());
  lanes.unary.Clear(pool);
  lanes.layout.ForRows(pool, [&](int panel, int row) {
    T* cells = lanes.unary.Cell({panel, row, 0});
    std::visit(
        [&](const auto& stored) {
          lanes.layout.ForPixels(panel, row, model.labels, [&](size_t pixel, int offset) {
            const auto* costs = &stored[pixel * model.labels];
            minima[pixel] = EncodePixel(lanes, [costs](int label) { return costs[label]; }, cells + offset);
          });
        },
        model.unary->stored);
  });
  return std::accumulate(minima.begin(), minima.end(), 0.0);
}

double EncodeNarrow(LaneModel<uint16_t>& lanes, ThreadPool& pool) {
  const GridMrf& model = *lanes.model;
  const Layout& layout = lanes.layout;
  const uint16_t* costs = std::get<Buffer<uint16_t>>(model.unary->stored).data();
  const auto scale = static_cast<int>(std::round(model.unary_weight / lanes.encoding.unit));
  const std::vector<uint16_t> padding(model.labels);
  std::atomic<int64_t> minima = 0;
  pool.Run(layout.panels, [&](int panel) {
    int64_t sum = 0;
    std::vector<const uint16_t*> pixels(layout.lanes);
    for (int row = 0; row < layout.rows; ++row) {
      for (int column = 0; column < layout.strip; ++column) {
        for (int lane = 0; lane < layout.lanes; ++lane) {
          const Pixel pixel = layout.PixelAt({panel, row, column}, lane);
          pixels[lane] =
              model.Contains(pixel) ? costs + static_cast<size_t>(model.Index(pixel)) * model.labels : padding.data();
        }
        sum += lanes.kernels.encode(pixels.data(), model.labels, scale, lanes.unary.Cell({panel, row, column}));
      }
    }
    minima += sum;
  });
  return static_cast<double>(minima);
}

template <class T>
void EncodeWeightsRow(LaneModel<T>& lanes, int panel, int row) {
  const GridMrf& model = *lanes.model;
  T* cells = lanes.weights.Cell({panel, row, 0});
  std::fill_n(cells, lanes.weights.row_size(), T{});
  lanes.layout.ForRuns(panel, row, [&](int lane, Pixel first, int count) {
    for (int i = 0; i < count * model.neighbours; i += model.neighbours, ++first.x) {
      for (int direction = 0; direction < model.neighbours; ++direction) {
        cells[(i + direction) * lanes.layout.lanes + lane] = static_cast<T>(model.EdgeWeight(first, direction));
      }
    }
  });
}

}  // namespace

template <class T>
LaneModel<T>::LaneModel(GridPointer source, const Encoding& chosen, ThreadPool& pool, int labels)
    : model(std::move(source)),
      encoding(chosen),
      kernels(GetKernels<T>()),
      layout(model->width, model->height, kernels.lanes, pool.size()),
      prior(EncodePrior<T>(*model, encoding)),
      unary(layout, labels),
      weights(layout, model->neighbours, /*repeats=*/model->edge_weights.empty()) {
  prior.labels = labels;
  layout.ForRows(pool, [&](int panel, int row) {
    if (!weights.IsRepeat(row)) EncodeWeightsRow(*this, panel, row);
  });
}

template <class T>
LaneModel<T>::LaneModel(const GridPointer& source, const Encoding& chosen, ThreadPool& pool)
    : LaneModel(source, chosen, pool, source->labels) {
  if constexpr (std::is_integral_v<T>) {
    least_unary = EncodeNarrow(*this, pool);
  } else {
    least_unary = EncodeWide(*this, pool);
  }
  least_unary = model->unary_weight * (least_unary + model->unary->offset * model->pixels());
}

template <class T>
LaneModel<T>::LaneModel(const GridPointer& source, const Encoding& chosen, int count, const Labelling& lists,
                        ThreadPool& pool)
    : LaneModel(source, chosen, pool, count) {
  shortlists.emplace(layout, count).Clear(pool);
  unary.Clear(pool);
  layout.ForRows(pool, [&](int panel, int row) {
    T* costs = unary.Cell({panel, row, 0});
    T* labels = shortlists->Cell({panel, row, 0});
    std::visit(
        [&](const auto& stored) {
          layout.ForPixels(panel, row, count, [&](size_t pixel, int offset) {
            const Label* list = &lists[pixel * count];
            const auto* all = &stored[pixel * model->labels];
            EncodePixel(*this, [&](int i) { return all[list[i]]; }, costs + offset);
            for (int i = 0; i < count; ++i) labels[offset + i * layout.lanes] = list[i];
          });
        },
        model->unary->stored);
  });
}

template <class T>
std::vector<double> LaneModel<T>::Energies(const Field<T>& field, Pixel pixel) const {
  std::vector<T> values(field.depth());
  for (size_t i = 0; i < values.size(); ++i) values[i] = field.Values(pixel)[i * layout.lanes];
  return Energies(values);
}

template <class T>
std::vector<double> LaneModel<T>::Energies(const std::vector<T>& values) const {
  std::vector<double> energies(values.size());
  for (size_t i = 0; i < values.size(); ++i) energies[i] = values[i] * encoding.unit;
  return energies;
}

template <class T>
Labelling LaneModel<T>::ToLabelling(const Field<T>& labels, ThreadPool& pool) const {
  Labelling labelling(model->pixels());
  layout.ForRows(pool, [&](int panel, int row) {
    const T* cells = labels.Cell({panel, row, 0});
    layout.ForPixels(panel, row, 1,
                     [&](size_t pixel, int offset) { labelling[pixel] = static_cast<Label>(cells[offset]); });
  });
  return labelling;
}

template struct LaneModel<uint16_t>;
template struct LaneModel<float>;
template struct LaneModel<double>;

}  // namespace mrf
