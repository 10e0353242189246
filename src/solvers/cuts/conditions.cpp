// Which moves a minimum cut can find on a model (Kolmogorov and Zabih, 2004).

#include <cmath>

#include "solvers/cuts/cuts.h"

namespace mrf {
namespace {

// But for rounding.
bool AtMost(double left, double right, double tolerance) {
  return left <= right || left - right <= tolerance * std::abs(right);
}

// Whether holds(cost, a, b) for each pair of labels on each edge, where cost(a, b) is that edge's.
template <class Condition>
bool HoldsOnEveryEdge(const GridMrf& model, const Condition& holds) {
  const int labels = model.labels;
  std::vector<double> table(static_cast<size_t>(labels) * labels);
  const auto cost = [&](int a, int b) -> double& { return table[a * labels + b]; };
  for (int pixel = 0; pixel < model.pixels(); ++pixel) {
    for (int axis = 0; axis < model.axes(); ++axis) {
      if (!model.HasEdge(model.PixelAt(pixel), 2 * axis + 1)) continue;
      for (int a = 0; a < labels; ++a) {
        for (int b = 0; b < labels; ++b) cost(a, b) = model.edge_cost(pixel, axis, a, b);
      }
      for (int a = 0; a < labels; ++a) {
        for (int b = 0; b < labels; ++b) {
          if (!holds(cost, a, b)) return false;
        }
      }
    }
  }
  return true;
}

}  // namespace

bool IsSemiMetric(const GridMrf& model) {
  if (model.labels == 1) return true;
  if (!model.edge_cost) return model.HasAttractivePrior();
  return HoldsOnEveryEdge(model, [](const auto& cost, int a, int b) {
    return AtMost(cost(a, a) + cost(b, b), cost(a, b) + cost(b, a), 1e-15);
  });
}

bool IsMetric(const GridMrf& model) {
  if (model.labels <= 2) return IsSemiMetric(model);
  if (!model.edge_cost) return model.HasAttractivePrior() && model.prior.Cost(0, 2) <= 2 * model.prior.Cost(0, 1);
  // Distances between colours in a line, if worked out in floats, miss the triangle inequality by this much. A move
  // that is the worse for it is still not taken if it raises the energy.
  constexpr double kTolerance = 1e-6;
  return HoldsOnEveryEdge(model, [&](const auto& cost, int a, int b) {
    for (int c = 0; c < model.labels; ++c) {
      if (!AtMost(cost(a, b) + cost(c, c), cost(a, c) + cost(c, b), kTolerance)) return false;
    }
    return true;
  });
}

bool IsBinarySubmodular(const GridMrf& model) { return model.labels <= 2 && IsSemiMetric(model); }

std::string WhyNotSemiMetric(const GridMrf& model) {
  return std::string(model.edge_cost ? "some of these edge costs reward" : "a negative weight rewards") +
         " neighbours for differing; use trws or anneal";
}

}  // namespace mrf
