#include "solvers/messages/coarsen.h"

namespace mrf {
namespace {

// Relative to each pixel's least, and kept finite: a block must have some label, even if its pixels allow different
// ones.
template <class Stored>
Array SumBlocks(const GridMrf& fine, const GridMrf& coarse, const Buffer<Stored>& costs, ThreadPool& pool) {
  constexpr Stored kLargest =
      std::is_integral_v<Stored> ? std::numeric_limits<Stored>::max() - 1 : std::numeric_limits<Stored>::max() / 8;
  const size_t labels = fine.labels;
  Buffer<Stored> sums(coarse.pixels() * labels);
  coarse.ForRows(pool, [&](int begin, int end) {
    std::fill(&sums[begin * labels * coarse.width], sums.data() + end * labels * coarse.width, Stored{});
    for (int y = 2 * begin; y < std::min(2 * end, fine.height); ++y) {
      for (int x = 0; x < fine.width; ++x) {
        const Stored* own = &costs[fine.Index({x, y}) * labels];
        Stored* sum = &sums[coarse.Index({x / 2, y / 2}) * labels];
        Stored least = own[0];
        for (size_t label = 1; label < labels; ++label) least = std::min(least, own[label]);
        for (size_t label = 0; label < labels; ++label) {
          sum[label] =
              static_cast<Stored>(std::min<decltype(own[0] + own[0])>(sum[label] + (own[label] - least), kLargest));
        }
      }
    }
  });
  return {{coarse.height, coarse.width, coarse.labels}, std::move(sums)};
}

// The fine pixel whose edge along the axis leads into the next block.
int CrossingPixel(const GridMrf& fine, Pixel block, int axis) {
  const Direction& onward = kDirections[2 * axis + 1];
  return fine.Index({std::min(2 * block.x + std::max(onward.dx, 0), fine.width - 1),
                     std::min(2 * block.y + onward.dy, fine.height - 1)});
}

}  // namespace

GridPointer Coarsen(const GridPointer& fine, ThreadPool& pool) {
  GridMrf coarse{.width = (fine->width + 1) / 2,
                 .height = (fine->height + 1) / 2,
                 .labels = fine->labels,
                 .neighbours = fine->neighbours,
                 .unary_weight = fine->unary_weight,
                 .prior = fine->prior,
                 .temperature = fine->temperature};
  coarse.unary = std::make_shared<Array>(
      std::visit([&](const auto& costs) { return SumBlocks(*fine, coarse, costs, pool); }, fine->unary->stored));
  for (int block = 0; block < coarse.pixels() && !fine->edge_weights.empty(); ++block) {
    for (int axis = 0; axis < fine->axes(); ++axis) {
      coarse.edge_weights.push_back(
          fine->edge_weights[CrossingPixel(*fine, coarse.PixelAt(block), axis) * fine->axes() + axis]);
    }
  }
  if (fine->edge_cost) {
    coarse.edge_cost = [fine, width = coarse.width](int block, int axis, int a, int b) {
      return fine->edge_cost(CrossingPixel(*fine, {block % width, block / width}, axis), axis, a, b);
    };
  }
  return std::make_shared<const GridMrf>(std::move(coarse));
}

}  // namespace mrf
