// A model's costs as capacities, and the graph of one edge (Kolmogorov and Zabih, 2004).
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "model/grid_mrf.h"

namespace mrf {

// The most that an edge may cost. A forbidden label costs 64 times as much, so no edges can pay for it.
template <class Capacity>
inline constexpr Capacity kHardEdge = 1e305;
template <>
inline constexpr int32_t kHardEdge<int32_t> = 1 << 24;
template <class Capacity>
inline constexpr Capacity kHardLabel = 64 * kHardEdge<Capacity>;

// The capacity for one stored unit of unary cost at which every cost is a whole number that fits, if there is one.
std::optional<int> IntegerScale(const GridMrf& model);

double HeaviestEdgeWeight(const GridMrf& model);

// The cost of an edge for each pair of choices: 0 is the first label offered, and 1 the second.
template <class Capacity>
struct EdgeTable {
  Capacity e00, e01, e10, e11;
};

// An edge as each of its ends sees it: what the second label costs more than the first, and what it costs to take the
// second while the other end takes the first.
template <class Capacity>
struct EdgeGraph {
  std::array<Capacity, 2> unary;
  std::array<Capacity, 2> arc;

  // Sends flow from the first end to the second, which changes the cost of no labelling.
  void Push(Capacity flow) {
    unary = {unary[0] + flow, unary[1] - flow};
    arc = {arc[0] - flow, arc[1] + flow};
  }
};

// E(y, z) = e00 + u·y + v·z + (e10 − e00 − u)·y·z̄ + (e01 − e11 + u)·ȳ·z, where u + v = e11 − e00. Neither arc is
// negative for e11 − e01 ≤ u ≤ e10 − e00, and submodularity says that there is such a u. The one nearest to 0 keeps a
// huge edge from swamping the unaries.
template <class Capacity>
EdgeGraph<Capacity> GraphOf(const EdgeTable<Capacity>& edge) {
  const Capacity low = edge.e11 - edge.e01;
  const Capacity high = edge.e10 - edge.e00;
  const Capacity u = std::min(std::max<Capacity>(0, low), high);
  return {.unary = {u, edge.e11 - edge.e00 - u}, .arc = {high - u, std::max<Capacity>(0, u - low)}};
}

// As GraphOf, where entries may be infinite.
EdgeGraph<double> GraphOfConstrained(EdgeTable<double> edge);

}  // namespace mrf
