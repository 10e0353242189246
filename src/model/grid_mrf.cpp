#include "model/grid_mrf.h"

#include <cmath>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"

namespace mrf {
namespace {

// Four running sums hide the latency of addition, in an order that every build keeps.
template <class Term>
double Sum(int begin, int end, const Term& term) {
  std::array<double, 4> sums{};
  for (; begin + 4 <= end; begin += 4) {
    for (int i = 0; i < 4; ++i) sums[i] += term(begin + i);
  }
  for (; begin < end; ++begin) sums[0] += term(begin);
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

double RowLikelihood(const GridMrf& model, const Labelling& labelling, int y) {
  const Array& unary = *model.unary;
  return model.unary_weight * std::visit(
                                  [&](const auto& stored) {
                                    return Sum(y * model.width, (y + 1) * model.width, [&](int pixel) {
                                      const size_t first = static_cast<size_t>(pixel) * model.labels;
                                      return unary.offset + Array::Widen(stored[first + labelling[pixel]]);
                                    });
                                  },
                                  unary.stored);
}

double RowPrior(const GridMrf& model, const Labelling& labelling, const std::vector<double>& by_distance, int y) {
  double total = 0;
  for (int axis = 0; axis < model.axes(); ++axis) {
    const Direction& direction = kDirections[2 * axis + 1];
    if (y + direction.dy >= model.height) continue;
    const int begin = y * model.width + std::max(0, -direction.dx);
    const int end = (y + 1) * model.width - std::max(0, direction.dx);
    const int stride = direction.dy * model.width + direction.dx;
    const auto plain = [&](int pixel) { return by_distance[std::abs(labelling[pixel] - labelling[pixel + stride])]; };
    if (model.edge_cost) {
      total += Sum(begin, end, [&](int pixel) {
        return model.edge_cost(pixel, axis, labelling[pixel], labelling[pixel + stride]);
      });
    } else if (model.edge_weights.empty()) {
      total += Sum(begin, end, plain);
    } else {
      total +=
          Sum(begin, end, [&](int pixel) { return model.edge_weights[pixel * model.axes() + axis] * plain(pixel); });
    }
  }
  return total;
}

}  // namespace

double GridMrf::EdgeWeight(Pixel pixel, int direction) const {
  if (!HasEdge(pixel, direction)) return 0;
  if (edge_weights.empty()) return 1;
  return edge_weights[Index(LeadsOn(direction) ? pixel : Neighbour(pixel, direction)) * axes() + direction / 2];
}

double GridMrf::Pair(Pixel pixel, int direction, int own, int other) const {
  if (!edge_cost) return EdgeWeight(pixel, direction) * prior.Cost(own, other);
  if (LeadsOn(direction)) return edge_cost(Index(pixel), direction / 2, own, other);
  return edge_cost(Index(Neighbour(pixel, direction)), direction / 2, other, own);
}

bool GridMrf::HasAttractivePrior() const {
  return !edge_cost && prior.weight >= 0 && std::ranges::all_of(edge_weights, [](float weight) { return weight >= 0; });
}

bool GridMrf::HasWholeCosts() const {
  const auto is_small = [](double value) { return value == std::floor(value) && std::abs(value) < 1 << 24; };
  return !edge_cost && edge_weights.empty() && std::holds_alternative<Buffer<uint16_t>>(unary->stored) &&
         is_small(unary_weight) && is_small(unary_weight * (std::abs(unary->offset) + Array::kForbidden)) &&
         is_small(prior.weight) && is_small(prior.Cost(0, labels - 1));
}

void GridMrf::ForRows(ThreadPool& pool, const std::function<void(int, int)>& task) const {
  constexpr int kPixelsWorthAThread = 2000;
  pool.ForRanges(height, DivideRoundingUp(kPixelsWorthAThread, width), task);
}

Energy GridMrf::Evaluate(const Labelling& labelling, ThreadPool& pool) const {
  std::vector<double> by_distance(labels);
  for (int distance = 0; distance < labels; ++distance) by_distance[distance] = prior.Cost(0, distance);
  std::vector<Energy> rows(height);
  ForRows(pool, [&](int begin, int end) {
    for (int y = begin; y < end; ++y) {
      rows[y] = {RowLikelihood(*this, labelling, y), RowPrior(*this, labelling, by_distance, y)};
    }
  });
  return {Sum(0, height, [&](int y) { return rows[y].likelihood; }),
          Sum(0, height, [&](int y) { return rows[y].prior; })};
}

Labelling GridMrf::Evidence(ThreadPool& pool) const {
  Labelling labelling(pixels());
  ForRows(pool, [&](int begin, int end) {
    std::visit(
        [&](const auto& stored) {
          for (int pixel = begin * width; pixel < end * width; ++pixel) {
            const auto* costs = &stored[static_cast<size_t>(pixel) * labels];
            auto least = costs[0];  // as a loop of its own, this vectorises
            for (int label = 1; label < labels; ++label) least = std::min(least, costs[label]);
            labelling[pixel] = static_cast<Label>(std::find(costs, costs + labels, least) - costs);
          }
        },
        unary->stored);
  });
  return labelling;
}

void CheckGridSize(int64_t width, int64_t height, int64_t labels) {
  if (width < 1 || height < 1 || labels < 1) {
    throw InputError("the model is empty: {}×{} pixels with {} labels", width, height, labels);
  }
  if (labels > kMaxLabels) throw InputError("{} labels are too many; the limit is {}", labels, kMaxLabels);
  if (width * height > kMaxPicturePixels || width * height * labels > kMaxPixelLabels) {
    throw InputError("{}×{} pixels with {} labels are too many; the limits are {} pixels and {} pixels × labels", width,
                     height, labels, FormatCount(kMaxPicturePixels), FormatCount(kMaxPixelLabels));
  }
}

void CheckUnary(const GridMrf& model) {
  std::visit(
      [&](const auto& stored) {
        for (int pixel = 0; pixel < model.pixels(); ++pixel) {
          bool possible = false;
          for (int label = 0; label < model.labels; ++label) {
            const double cost = Array::Widen(stored[static_cast<size_t>(pixel) * model.labels + label]);
            if (!(cost > -kInfinity)) {
              throw InputError("the cost at row {}, column {}, label {} is {}; a cost is a number or +inf",
                               pixel / model.width, pixel % model.width, label, cost);
            }
            possible = possible || cost < kInfinity;
          }
          if (!possible) {
            throw InputError("no state is possible: every label is forbidden at row {}, column {}", pixel / model.width,
                             pixel % model.width);
          }
        }
      },
      model.unary->stored);
}

}  // namespace mrf
