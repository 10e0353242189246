#include "solvers/messages/lane_model.h"

#include <cmath>
#include <limits>

namespace mrf {
namespace {

// Where a window's O(L·radius) on all lanes stops beating the O(L) methods. They hold for every vector width, since the
// methods round differently.
constexpr int kWidestLinearWindow = 1;
template <class T>
constexpr int kWidestQuadraticWindow = std::is_same_v<T, uint16_t> ? 128 : (std::is_same_v<T, float> ? 48 : 8);

template <class T>
T ToLane(double value) {
  return static_cast<T>(std::is_integral_v<T> ? std::round(value) : value);
}

template <class T>
LanePrior<T> EncodePrior(const GridMrf& model, const Encoding& encoding) {
  LanePrior<T> lanes{.labels = model.labels, .cap = ToLane<T>(encoding.pair_range), .model = &model};
  if (!model.HasAttractivePrior()) return lanes;
  lanes.envelope = Envelope::kWindow;
  if (encoding.pair_range == 0) return lanes;

  const Prior& prior = model.prior;
  const double cap = prior.Cost(0, model.labels - 1);
  lanes.cap = ToLane<T>(cap / encoding.unit);
  for (int distance = 0; prior.Cost(0, distance) < cap; ++distance) {
    lanes.costs.push_back(ToLane<T>(prior.Cost(0, distance) / encoding.unit));
    lanes.radius = distance;
  }
  if (prior.shape == PriorShape::kLinear && lanes.radius > kWidestLinearWindow) lanes.envelope = Envelope::kScan;
  if (prior.shape == PriorShape::kQuadratic && lanes.radius > kWidestQuadraticWindow<T>) {
    lanes.envelope = Envelope::kParabolas;
  }
  return lanes;
}

template <class T, class Stored>
void EncodePixel(const Stored* costs, int labels, double factor, double cap, T* out, ptrdiff_t stride) {
  Stored least = costs[0];
  for (int label = 1; label < labels; ++label) least = std::min(least, costs[label]);
  for (int label = 0; label < labels; ++label) {
    const double excess = Array::Widen(costs[label]) - least;
    if constexpr (std::is_integral_v<T>) {
      out[label * stride] = static_cast<T>(std::min(excess * factor + 0.5, cap));
    } else {
      // However small its excess, a dearer label must not come to tie with the cheapest.
      const double floor = excess > 0 ? std::numeric_limits<T>::min() : 0;
      out[label * stride] = static_cast<T>(std::clamp(excess * factor, floor, cap));
    }
  }
}

template <class T>
void EncodeUnaryRow(LaneModel<T>& lanes, int panel, int row) {
  const GridMrf& model = *lanes.model;
  T* cells = lanes.unary.Cell({panel, row, 0});
  std::fill_n(cells, lanes.unary.row_size(), T{});
  lanes.layout.ForRuns(panel, row, [&](int lane, Pixel first, int count) {
    std::visit(
        [&](const auto& stored) {
          for (int column = 0; column < count; ++column) {
            EncodePixel(&stored[static_cast<size_t>(model.Index(first) + column) * model.labels], model.labels,
                        model.unary_weight / lanes.encoding.unit, lanes.encoding.unary_cap,
                        cells + column * lanes.unary.cell_size() + lane, lanes.layout.lanes);
          }
        },
        model.unary->stored);
  });
}

template <class T>
void EncodeWeightsRow(LaneModel<T>& lanes, int panel, int row) {
  T* out = lanes.weights.Cell({panel, row, 0});
  for (int column = 0; column < lanes.layout.strip; ++column) {
    for (int direction = 0; direction < lanes.model->neighbours; ++direction) {
      for (int lane = 0; lane < lanes.layout.lanes; ++lane) {
        *out++ = static_cast<T>(lanes.model->EdgeWeight(lanes.layout.PixelAt({panel, row, column}, lane), direction));
      }
    }
  }
}

}  // namespace

template <class T>
LaneModel<T>::LaneModel(GridPointer source, const Encoding& chosen, ThreadPool& pool)
    : model(std::move(source)),
      encoding(chosen),
      kernels(GetKernels<T>()),
      layout(model->width, model->height, kernels.lanes, pool.size()),
      prior(EncodePrior<T>(*model, encoding)),
      unary(layout, model->labels),
      weights(layout, model->neighbours, /*repeats=*/model->edge_weights.empty()) {
  pool.Run(layout.panels, [&](int panel) {
    for (int row = 0; row < layout.rows; ++row) {
      EncodeUnaryRow(*this, panel, row);
      if (!weights.IsRepeat(row)) EncodeWeightsRow(*this, panel, row);
    }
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
  pool.Run(layout.panels, [&](int panel) {
    for (int row = 0; row < layout.rows; ++row) {
      const T* cells = labels.Cell({panel, row, 0});
      layout.ForRuns(panel, row, [&](int lane, Pixel first, int count) {
        Label* out = &labelling[model->Index(first)];
        for (int column = 0; column < count; ++column)
          out[column] = static_cast<Label>(cells[column * layout.lanes + lane]);
      });
    }
  });
  return labelling;
}

template struct LaneModel<uint16_t>;
template struct LaneModel<float>;
template struct LaneModel<double>;

}  // namespace mrf
