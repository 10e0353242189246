// E(x) = Σᵢ unary(i, xᵢ) + Σᵢⱼ pair(i, j, xᵢ, xⱼ) on a grid of pixels with 4 or 8 neighbours.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "base/array.h"
#include "base/thread_pool.h"
#include "model/energy.h"

namespace mrf {

struct Pixel {
  int x = 0;
  int y = 0;

  bool operator==(const Pixel&) const = default;
};

struct Direction {
  int dx;
  int dy;
  std::string_view name;
  std::string_view origin;  // where something that travels this way comes from
};

// Directions 2k and 2k + 1 are opposite, and make up axis k. The odd one leads to a later pixel.
inline constexpr std::array<Direction, 8> kDirections{{
    {-1, 0, "left", "right"},
    {1, 0, "right", "left"},
    {0, -1, "up", "below"},
    {0, 1, "down", "above"},
    {-1, -1, "up-left", "lower right"},
    {1, 1, "down-right", "upper left"},
    {1, -1, "up-right", "lower left"},
    {-1, 1, "down-left", "upper right"},
}};
constexpr int Opposite(int direction) { return direction ^ 1; }
constexpr bool LeadsOn(int direction) { return (direction & 1) != 0; }
constexpr Pixel Neighbour(Pixel pixel, int direction) {
  return {pixel.x + kDirections[direction].dx, pixel.y + kDirections[direction].dy};
}

enum class PriorShape { kPotts, kLinear, kQuadratic };

// weight · [a ≠ b], weight · min(|a − b|, truncation) or weight · min((a − b)², truncation).
struct Prior {
  PriorShape shape = PriorShape::kPotts;
  double weight = 1;
  double truncation = kInfinity;  // Potts ignores it

  double Shape(int distance) const {
    if (shape == PriorShape::kPotts) return distance != 0 ? 1 : 0;
    return std::min<double>(shape == PriorShape::kLinear ? distance : distance * distance, truncation);
  }
  double Cost(int a, int b) const { return weight * Shape(std::abs(a - b)); }
};

struct GridMrf {
  int width = 0;
  int height = 0;
  int labels = 0;
  int neighbours = 4;

  // unary(i, label) = unary_weight · (*unary)[i · labels + label], with unary_weight > 0.
  std::shared_ptr<const Array> unary;
  double unary_weight = 1;

  Prior prior;
  // If not empty, a factor on the prior for the edge that leads on from each pixel along each axis: [pixel][axis].
  std::vector<float> edge_weights;
  // If set, it replaces the prior, for costs that depend on the position and on both labels, as in a photomontage.
  // `a` is the label of `pixel`, and `b` that of the later pixel along `axis`.
  std::function<double(int pixel, int axis, int a, int b)> edge_cost;

  // P ∝ exp(−E/T). Only marginals depend on it.
  double temperature = 1;

  int pixels() const { return width * height; }
  bool is_chain() const { return width == 1 || height == 1; }
  int axes() const { return neighbours / 2; }
  int Index(Pixel pixel) const { return pixel.y * width + pixel.x; }
  Pixel PixelAt(int index) const { return {index % width, index / width}; }
  bool Contains(Pixel pixel) const { return pixel.x >= 0 && pixel.x < width && pixel.y >= 0 && pixel.y < height; }
  bool HasEdge(Pixel pixel, int direction) const { return Contains(pixel) && Contains(Neighbour(pixel, direction)); }

  double Unary(int pixel, int label) const {
    return unary_weight * (*unary)[static_cast<size_t>(pixel) * labels + label];
  }
  // 0 where there is no edge.
  double EdgeWeight(Pixel pixel, int direction) const;
  // The cost of an edge that exists, with label `own` at `pixel` and `other` at its neighbour.
  double Pair(Pixel pixel, int direction, int own, int other) const;
  // Whether every edge costs a non-negative multiple of the prior's shape, as the fast kernels need.
  bool HasAttractivePrior() const;

  // Whether every cost is a small whole number, so that sums of them are exact in any order.
  bool HasWholeCosts() const;

  // Exact, and summed in one order whatever the number of threads.
  Energy Evaluate(const Labelling& labelling, ThreadPool& pool) const;
  // Each pixel's cheapest label; the lowest of a tie.
  Labelling Evidence(ThreadPool& pool) const;
  // Splits the rows among the threads, if there is enough work.
  void ForRows(ThreadPool& pool, const std::function<void(int begin, int end)>& task) const;
};

// Throws InputError before a model past the limits is allocated.
void CheckGridSize(int64_t width, int64_t height, int64_t labels);

// Throws InputError for a cost that is NaN or −∞, or a pixel whose labels are all forbidden.
void CheckUnary(const GridMrf& model);

}  // namespace mrf
