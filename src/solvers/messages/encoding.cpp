#include "solvers/messages/encoding.h"

#include <cmath>
#include <optional>

namespace mrf {
namespace {

constexpr int kThinnestForLanes = 4;
constexpr double kNarrowTop = 65535;

// The spread of some costs, not counting infinite ones.
struct Spread {
  double least = kInfinity;
  double most = -kInfinity;
  bool has_infinity = false;

  void Add(double cost) {
    has_infinity = has_infinity || cost == kInfinity;
    if (cost == kInfinity) return;
    least = std::min(least, cost);
    most = std::max(most, cost);
  }
  double width() const { return std::max(0.0, most - least); }
};

// A forbidden pair stands in as a cost that no saving elsewhere could repay.
double CustomPairRange(const GridMrf& model, double margin) {
  double widest = 0;
  double total = 1 + margin;
  bool has_infinity = false;
  for (int pixel = 0; pixel < model.pixels(); ++pixel) {
    Spread unary;
    for (int label = 0; label < model.labels; ++label) unary.Add(model.Unary(pixel, label));
    total += unary.width();
    for (int axis = 0; axis < model.axes(); ++axis) {
      if (!model.HasEdge(model.PixelAt(pixel), 2 * axis + 1)) continue;
      Spread pair;
      for (int a = 0; a < model.labels; ++a) {
        for (int b = 0; b < model.labels; ++b) pair.Add(model.edge_cost(pixel, axis, a, b));
      }
      widest = std::max(widest, pair.width());
      total += pair.width();
      has_infinity = has_infinity || pair.has_infinity;
    }
  }
  return has_infinity ? 2 * total : widest;
}

double PairRange(const GridMrf& model, double margin = 0) {
  if (model.edge_cost) return CustomPairRange(model, margin);
  float heaviest = model.edge_weights.empty() ? 1 : 0;
  for (const float weight : model.edge_weights) heaviest = std::max(heaviest, std::abs(weight));
  return heaviest * std::abs(model.prior.Cost(0, model.labels - 1));
}

// The most lane units per stored unary unit at which all costs are whole and a belief fits, if there is such a number.
std::optional<double> NarrowScale(const GridMrf& model, double pair_range) {
  if (!std::holds_alternative<Buffer<uint16_t>>(model.unary->stored)) return std::nullopt;
  if (!std::ranges::all_of(model.edge_weights, [](float weight) { return IsWhole(weight) && weight < kNarrowTop; })) {
    return std::nullopt;
  }
  if (pair_range == 0) return 1;
  const double nearest = model.prior.Cost(0, 1) / model.unary_weight;
  const double farthest = model.prior.Cost(0, model.labels - 1) / model.unary_weight;
  const double room = std::min((kNarrowTop - 1) / (model.neighbours * pair_range / model.unary_weight), kNarrowTop);
  for (int scale = 1; scale <= room; ++scale) {
    if (IsWhole(scale * nearest) && IsWhole(scale * farthest)) return std::floor(room / scale) * scale;
  }
  return std::nullopt;
}

bool FillsLanes(const GridMrf& model) {
  return std::min(model.width, model.height) >= kThinnestForLanes && model.HasAttractivePrior();
}

}  // namespace

Encoding ChooseEncoding(const GridMrf& model) {
  const auto scale = FillsLanes(model) ? NarrowScale(model, PairRange(model)) : std::nullopt;
  if (!scale) return WideEncoding(model);
  const double unit = model.unary_weight / *scale;
  return {.type = LaneType::kNarrow,
          .unit = unit,
          .pair_range = std::round(PairRange(model) / unit),
          .unary_cap = kNarrowTop};
}

Encoding WideEncoding(const GridMrf& model, double margin) {
  const double range = PairRange(model, margin);
  const double cap = range + margin > 0 ? 2 * model.neighbours * range + margin : 1;
  // A power of two changes no digits. It puts the cap near 2⁶⁰, which leaves a float 56 decades below it.
  const double unit = FillsLanes(model) ? std::ldexp(1.0, std::max(std::ilogb(cap) - 60, -1000)) : 1;
  return {.type = FillsLanes(model) ? LaneType::kFloat : LaneType::kDouble,
          .unit = unit,
          .pair_range = range / unit,
          .unary_cap = cap / unit};
}

}  // namespace mrf
