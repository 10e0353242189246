#include "solvers/sites/energy_scales.h"

#include <cmath>

#include "base/random.h"
#include "solvers/explanation.h"

namespace mrf {
namespace {

// The median of the sizes that are neither 0 nor infinite, which a few huge or tiny costs cannot move.
class TypicalSize {
 public:
  void Add(double difference) {
    if (difference != 0 && std::isfinite(difference)) sizes_.push_back(std::abs(difference));
  }
  double Or(double fallback) {
    if (sizes_.empty()) return fallback;
    std::ranges::sort(sizes_);
    return sizes_[sizes_.size() / 2];
  }

 private:
  std::vector<double> sizes_;
};

}  // namespace

EnergyScales MeasureEnergyScales(const GridMrf& model) {
  constexpr int kSamples = 400;
  TypicalSize disagreement;
  TypicalSize step;
  TypicalSize unary_spread;
  for (int sample = 0; sample < kSamples && model.labels > 1; ++sample) {
    const Pixel pixel = model.PixelAt(UniformBelow(Hash(0, sample), model.pixels()));
    const std::vector<double> unary = UnaryCosts(model, pixel);
    const int own = Cheapest(unary);
    unary_spread.Add(unary[UniformBelow(Hash(1, sample), model.labels)] - unary[own]);
    const int direction = sample % model.neighbours;
    if (!model.HasEdge(pixel, direction)) continue;
    const auto extra = [&](int other) {
      return model.Pair(pixel, direction, own, other) - model.Pair(pixel, direction, own, own);
    };
    disagreement.Add(extra(Cheapest(UnaryCosts(model, Neighbour(pixel, direction)))));
    step.Add(extra(own > 0 ? own - 1 : 1));
  }
  const double one_step = step.Or(unary_spread.Or(1));
  return {.barrier = std::max(one_step, disagreement.Or(0)), .detail = std::min(one_step, unary_spread.Or(one_step))};
}

}  // namespace mrf
