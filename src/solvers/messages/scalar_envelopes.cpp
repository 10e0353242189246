#include "solvers/messages/scalar_envelopes.h"

#include <span>

#include "base/limits.h"

namespace mrf {

// The envelope of the parabolas is the lower convex hull of the points (a, h(a) + curvature·a²), which takes no
// division.
template <class T>
void ParabolaEnvelope(const T* h, ptrdiff_t stride, int labels, T curvature, T* out) {
  struct Point {
    double label;
    double cost;
  };
  std::array<Point, kMaxLabels> hull;  // NOLINT(*-member-init): written before it is read
  // Differences are formed first, so that a steep parabola does not swamp small costs.
  const auto rise = [&](const Point& a, const Point& b) {
    return (b.cost - a.cost) + curvature * (b.label * b.label - a.label * a.label);
  };
  int size = 0;
  for (int label = 0; label < labels; ++label) {
    const Point next{static_cast<double>(label), h[label * stride]};
    while (size >= 2 && rise(hull[size - 2], hull[size - 1]) * (next.label - hull[size - 1].label) >=
                            rise(hull[size - 1], next) * (hull[size - 1].label - hull[size - 2].label)) {
      --size;
    }
    hull[size++] = next;
  }
  for (int label = 0, at = 0; label < labels; ++label) {
    const auto value = [&](const Point& point) {
      return point.cost + curvature * (point.label - label) * (point.label - label);
    };
    while (at + 1 < size && value(hull[at + 1]) <= value(hull[at])) ++at;
    out[label * stride] = std::min(h[label * stride], static_cast<T>(value(hull[at])));
  }
}

template void ParabolaEnvelope(const float*, ptrdiff_t, int, float, float*);
template void ParabolaEnvelope(const double*, ptrdiff_t, int, double, double*);

double GeneralEnvelope(const LanePrior<double>& prior, Pixel pixel, int direction, const double* h, double* out,
                       double temperature) {
  const std::span message(out, prior.labels);
  std::ranges::fill(message, 0);
  if (!prior.model->HasEdge(pixel, direction)) return *std::min_element(h, h + prior.labels);
  std::array<double, kMaxLabels> totals;  // NOLINT(*-member-init): written before it is read
  for (int b = 0; b < prior.labels; ++b) {
    for (int a = 0; a < prior.labels; ++a) totals[a] = h[a] + prior.model->Pair(pixel, direction, a, b);
    out[b] = SoftMinimum({totals.data(), message.size()}, temperature);
  }
  const double least = std::ranges::min(message);
  for (double& value : message) value = least == kInfinity ? 0 : std::min(value - least, prior.largest_message);
  return least;
}

void AddPairCosts(const LanePrior<double>& prior, Pixel pixel, int direction, int other, double* costs) {
  if (!prior.model->HasEdge(pixel, direction)) return;
  for (int label = 0; label < prior.labels; ++label) costs[label] += prior.model->Pair(pixel, direction, label, other);
}

}  // namespace mrf
