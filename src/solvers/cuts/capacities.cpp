#include "solvers/cuts/capacities.h"

#include <cmath>

namespace mrf {
namespace {}  // namespace

double HeaviestEdgeWeight(const GridMrf& model) {
  return model.edge_weights.empty() ? 1 : std::ranges::max(model.edge_weights);
}

std::optional<int> IntegerScale(const GridMrf& model) {
  constexpr int kMostScale = 1000;
  constexpr double kRoom = kHardEdge<int32_t>;
  if (model.edge_cost || !std::holds_alternative<Buffer<uint16_t>>(model.unary->stored)) return std::nullopt;
  if (!std::ranges::all_of(model.edge_weights, [](float weight) { return weight < kRoom && IsWhole(weight); })) {
    return std::nullopt;
  }
  // Every other cost is a whole multiple of the nearest, or equals the farthest.
  const double nearest = model.prior.Cost(0, 1) / model.unary_weight;
  const double farthest = model.prior.Cost(0, model.labels - 1) / model.unary_weight;
  if (nearest == 0 && model.prior.Cost(0, 1) > 0) return std::nullopt;
  const double dearest = farthest * std::max(1.0, HeaviestEdgeWeight(model));
  for (int scale = 1; scale <= kMostScale && scale * dearest <= kRoom; ++scale) {
    if (IsWhole(scale * nearest) && IsWhole(scale * farthest)) return scale;
  }
  return std::nullopt;
}

// A forbidden row or column is a constraint on one end alone. Taking it out first, and not standing a large number in
// for it, keeps the rest of the table submodular and all its digits.
EdgeGraph<double> GraphOfConstrained(EdgeTable<double> edge) {
  static constexpr double kHard = kHardEdge<double>;
  // Returns the unary that rules out the forbidden line, which becomes a copy of the other one.
  const auto lift = [](double& first_a, double& first_b, double& second_a, double& second_b) {
    const bool no_first = std::min(first_a, first_b) >= kHard;
    const bool no_second = std::min(second_a, second_b) >= kHard;
    if (no_first) std::tie(first_a, first_b) = std::pair(second_a, second_b);
    if (no_second) std::tie(second_a, second_b) = std::pair(first_a, first_b);
    return kHard * (int{no_second} - int{no_first});
  };
  const double row = lift(edge.e00, edge.e01, edge.e10, edge.e11);
  const double column = lift(edge.e00, edge.e10, edge.e01, edge.e11);
  for (double* cost : {&edge.e00, &edge.e01, &edge.e10, &edge.e11}) *cost = std::clamp(*cost, -kHard, kHard);
  EdgeGraph<double> graph = GraphOf(edge);
  graph.unary[0] += row;
  graph.unary[1] += column;
  return graph;
}

}  // namespace mrf
