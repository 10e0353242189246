// A minimum cut of a grid, found band by band and then across the seams (Liu and Sun, 2010).
//
// Each band is built and solved alone, while it is in the cache. Neighbouring regions then merge in pairs, keeping
// their flow and their trees, until one is left.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "base/buffer.h"
#include "solvers/cuts/bands.h"
#include "solvers/cuts/search_trees.h"

namespace mrf {

template <class Capacity, int kNeighbours>
class GridFlow {
 public:
  using Flow = FlowNode<Capacity, kNeighbours>;

  explicit GridFlow(const GridMrf& model)
      : width_(model.width), nodes_(model.pixels()), flows_(model.pixels()), bands_(Bands(model).count()) {}

  // Forgets the graph.
  void Reset() {
    span_ = 1;
    for (Band& band : bands_) band.begun_span = 0;
  }

  // Puts a pixel in the graph. `links` are its directions that have an edge, which both ends must list; `crossing` are
  // those that leave the band.
  [[gnu::always_inline]] void Add(int band, int pixel, const Flow& flow, unsigned links, unsigned crossing) {
    flows_[pixel] = flow;
    nodes_[pixel] = {.links = static_cast<uint8_t>(links & ~crossing), .parent = TreeNode::kRoot};
    bands_[band].pixels.push_back(pixel);
    if ((links & crossing) != 0) AddToSeam(band, pixel, links & crossing);
  }

  // Calls build(band) once for each band, to Add its pixels. Returns false if it gave way; the next call goes on.
  bool Solve(ThreadPool& pool, const std::function<void(int)>& build, const std::function<bool()>& give_way) {
    const int count = static_cast<int>(bands_.size());
    for (; span_ / 2 < count; span_ *= 2) {
      const int regions = DivideRoundingUp(count - span_ / 2, span_);
      std::atomic<int> solved = 0;
      ShareOut(pool, regions, [&](int region) {
        const int first = region * span_;
        Band& band = bands_[first];
        if (band.begun_span == span_ && band.frontier.empty()) {
          ++solved;
          return true;
        }
        Trees trees(nodes_.data(), flows_.data(), width_, band.frontier);
        if (band.begun_span != span_) span_ == 1 ? Begin(first, trees, build) : Merge(first, trees);
        band.begun_span = span_;
        bool goes_on = true;
        do {
          trees.Search();
          goes_on = !give_way();
        } while (goes_on && !band.frontier.empty());
        if (band.frontier.empty()) ++solved;
        return goes_on;
      });
      if (solved < regions) return false;
    }
    return true;
  }

  std::span<const int> PixelsIn(int band) const { return bands_[band].pixels; }
  // Of the minimum cut whose source side is smallest.
  bool IsOnSourceSide(int pixel) const { return nodes_[pixel].tree == Tree::kSource; }
  Capacity Residual(int pixel, int direction) const { return flows_[pixel].residual[direction]; }

  // Counts each pixel once in its band and once in a frontier.
  size_t bytes() const { return nodes_.bytes() + flows_.bytes() + 2 * sizeof(int) * nodes_.size(); }

 private:
  using Trees = SearchTrees<Capacity, kNeighbours>;

  struct Arc {
    int pixel;
    int direction;
  };

  struct alignas(64) Band {
    std::vector<int> pixels;
    std::vector<Arc> seam;  // the edges to the band above
    Frontier frontier;      // of the region that starts with this band
    int begun_span = 0;
  };

  [[gnu::noinline]] void AddToSeam(int band, int pixel, unsigned directions) {
    for (int direction = 0; direction < kNeighbours; direction += 2) {
      if ((directions >> direction & 1) != 0) bands_[band].seam.push_back({pixel, direction});
    }
  }

  void Begin(int index, Trees& trees, const std::function<void(int)>& build) {
    Band& band = bands_[index];
    band.pixels.clear();
    band.seam.clear();
    build(index);
    trees.Plant(band.pixels);
  }

  void Merge(int first, Trees& trees) {
    const Band& lower = bands_[first + span_ / 2];
    // No stamp of either half may pass for a new one.
    uint32_t& augmentations = bands_[first].frontier.augmentations;
    augmentations = std::max(augmentations, lower.frontier.augmentations);
    for (const Arc& arc : lower.seam) trees.Join(arc.pixel, arc.direction);
  }

  int width_;
  Buffer<TreeNode> nodes_;
  Buffer<Flow> flows_;
  std::vector<Band> bands_;
  int span_ = 1;  // bands to a region
};

}  // namespace mrf
