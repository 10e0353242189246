// Maximum flow by two search trees (Boykov and Kolmogorov, 2004), on a grid whose edges are implicit.
//
// One tree grows from the pixels with flow to spare, and one from those that lack it. Where they touch, flow is pushed
// from root to root. Pixels that this cuts off look for a new parent, so the trees outlive each augmentation. At the
// end the source tree is the smallest source side of any minimum cut, whichever paths were taken.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "model/grid_mrf.h"

namespace mrf {

enum class Tree : uint8_t { kSource, kSink, kNone };

// Apart from the capacities, so that walking a tree touches little memory. Sets of directions have a bit for each.
struct TreeNode {
  static constexpr uint8_t kRoot = 8;
  static constexpr uint8_t kOrphan = 9;

  int32_t above;   // the parent's index: a walk that looked up each direction would be twice as slow
  uint32_t stamp;  // the augmentation at which `depth` was right
  uint16_t depth;  // only guides the choice of parent, so it may wrap
  uint8_t links;   // directions that have an edge inside the band
  bool queued;
  std::array<uint8_t, 2> open;  // directions in which each tree could grow: arcs with room out of here, and into here
  Tree tree;
  uint8_t parent;  // a direction, kRoot or kOrphan
};

template <class Capacity, int kNeighbours>
struct FlowNode {
  std::array<Capacity, kNeighbours> residual;
  Capacity excess;  // room on the arc from the source or, if negative, to the sink
};

// What a search needs to pause and go on.
struct Frontier {
  std::vector<int> active;
  size_t next = 0;
  std::vector<int> orphans;
  uint32_t augmentations = 0;

  bool empty() const { return next == active.size(); }
};

// A view of a graph. It follows only open arcs, so searches in regions with none between them can run at once.
template <class Capacity, int kNeighbours>
class SearchTrees {
 public:
  using Flow = FlowNode<Capacity, kNeighbours>;

  SearchTrees(TreeNode* nodes, Flow* flows, int width, Frontier& frontier)
      : nodes_(nodes), flows_(flows), frontier_(frontier) {
    for (int direction = 0; direction < kNeighbours; ++direction) {
      offsets_[direction] = kDirections[direction].dy * width + kDirections[direction].dx;
    }
  }

  // Makes a root of each pixel with an excess or a lack. `pixels` are in rising order, with their links set and nothing
  // open.
  [[gnu::noinline]] void Plant(std::span<const int> pixels) {
    frontier_ = {.active = std::move(frontier_.active), .orphans = std::move(frontier_.orphans)};
    frontier_.active.resize(pixels.size());
    int* const sources = frontier_.active.data();
    int* end = sources;
    size_t roots = 0;
    // Copies, because a store to a node's bytes could alias any member.
    const SearchTrees trees = *this;
    for (const int pixel : pixels) {
      const Capacity excess = trees.CancelOnward(pixel);
      trees.nodes_[pixel].tree = static_cast<Tree>(2 - 2 * int{excess > 0} - int{excess < 0});
      *end = pixel;
      end += excess > 0;
      roots += excess != 0;
    }
    int* active = sources;
    for (const int pixel : std::span(sources, end)) {
      TreeNode& node = trees.nodes_[pixel];
      node.queued = trees.InTree(pixel, node.open[kOut], Tree::kSource) != node.open[kOut];
      *active = pixel;
      active += node.queued;
    }
    frontier_.active.resize(active - sources);
    // The source tree alone finds every path. Meeting it half way pays only where roots are scarce and paths long.
    if (4 * roots > pixels.size()) return;
    for (const int pixel : pixels) {
      if (nodes_[pixel].tree == Tree::kSink) Activate(pixel);
    }
  }

  // Opens an edge that has been left out so far. The trees on both sides stay valid.
  void Join(int pixel, int direction) {
    const int other = pixel + offsets_[direction];
    if (flows_[pixel].residual[direction] > 0) Open(pixel, direction);
    if (flows_[other].residual[Opposite(direction)] > 0) Open(other, Opposite(direction));
    if (nodes_[pixel].tree == nodes_[other].tree) return;
    Activate(pixel);
    Activate(other);
  }

  // Does a bounded amount of work. The flow is maximal once the frontier is empty.
  [[gnu::noinline]] void Search() {
    constexpr int kVisits = 2048;
    for (int visit = 0; visit < kVisits && !frontier_.empty(); ++visit) {
      const int pixel = frontier_.active[frontier_.next];
      if (Grow(pixel)) continue;
      nodes_[pixel].queued = false;
      ++frontier_.next;
    }
    if (2 * frontier_.next < frontier_.active.size()) return;
    frontier_.active.erase(frontier_.active.begin(), frontier_.active.begin() + frontier_.next);
    frontier_.next = 0;
  }

 private:
  static constexpr int kOut = static_cast<int>(Tree::kSource);
  static constexpr int kIn = static_cast<int>(Tree::kSink);

  // Most paths are a single edge long, and need no tree. Returns the excess that is left.
  [[gnu::always_inline]] Capacity CancelOnward(int pixel) const {
    const unsigned links = nodes_[pixel].links;
    Flow& own = flows_[pixel];
    Capacity excess = own.excess;
    unsigned out = 0;
    unsigned in = 0;
#pragma GCC unroll 4
    for (int direction = 1; direction < kNeighbours; direction += 2) {
      if ((links >> direction & 1) == 0) continue;
      const int neighbour = pixel + offsets_[direction];
      Flow& other = flows_[neighbour];
      Capacity forth = own.residual[direction];
      Capacity back = other.residual[Opposite(direction)];
      const Capacity most = std::min<Capacity>(std::max<Capacity>(-other.excess, 0), forth);
      const Capacity least = -std::min<Capacity>(std::max<Capacity>(other.excess, 0), back);
      const Capacity flow = std::max(std::min(excess, most), least);
      excess -= flow;
      other.excess += flow;
      own.residual[direction] = forth -= flow;
      other.residual[Opposite(direction)] = back += flow;
      out |= unsigned{forth > 0} << direction;
      in |= unsigned{back > 0} << direction;
      nodes_[neighbour].open[kOut] |= unsigned{back > 0} << Opposite(direction);
      nodes_[neighbour].open[kIn] |= unsigned{forth > 0} << Opposite(direction);
    }
    nodes_[pixel].open[kOut] |= out;
    nodes_[pixel].open[kIn] |= in;
    return own.excess = excess;
  }

  // Those of `directions` that lead to a pixel of `tree`. It has no branches, because they would be hard to predict.
  unsigned InTree(int pixel, unsigned directions, Tree tree) const {
    unsigned found = 0;
#pragma GCC unroll 8
    for (int direction = 0; direction < kNeighbours; ++direction) {
      const int wanted = -static_cast<int>(directions >> direction & 1);
      found |= unsigned{nodes_[pixel + (offsets_[direction] & wanted)].tree == tree} << direction;
    }
    return found & directions;
  }

  void Activate(int pixel) {
    if (nodes_[pixel].queued) return;
    nodes_[pixel].queued = true;
    frontier_.active.push_back(pixel);
  }

  void Orphan(int pixel) {
    nodes_[pixel].parent = TreeNode::kOrphan;
    frontier_.orphans.push_back(pixel);
  }

  void Open(int pixel, int direction) {
    nodes_[pixel].open[kOut] |= 1U << direction;
    nodes_[pixel + offsets_[direction]].open[kIn] |= 1U << Opposite(direction);
  }

  // Returns whether it met the other tree, and so has more to do.
  bool Grow(int pixel) {
    const TreeNode node = nodes_[pixel];
    if (node.tree == Tree::kNone) return false;
    const unsigned open = node.open[static_cast<int>(node.tree)];
    for (unsigned left = open & ~InTree(pixel, open, node.tree); left != 0; left &= left - 1) {
      const int direction = std::countr_zero(left);
      const int neighbour = pixel + offsets_[direction];
      TreeNode& other = nodes_[neighbour];
      if (other.tree != Tree::kNone) {
        const bool is_source = node.tree == Tree::kSource;
        Augment(is_source ? pixel : neighbour, is_source ? direction : Opposite(direction));
        return true;
      }
      other.tree = node.tree;
      other.parent = Opposite(direction);
      other.above = pixel;
      other.stamp = node.stamp;
      other.depth = node.depth + 1;
      Activate(neighbour);
    }
    return false;
  }

  // Returns whether the arc is now full.
  bool Push(int pixel, int direction, int neighbour, Capacity flow) {
    Capacity& back = flows_[neighbour].residual[Opposite(direction)];
    if (back <= 0) Open(neighbour, Opposite(direction));
    back += flow;
    flows_[pixel].residual[direction] -= flow;
    if (flows_[pixel].residual[direction] > 0) return false;
    nodes_[pixel].open[kOut] &= ~(1U << direction);
    nodes_[neighbour].open[kIn] &= ~(1U << Opposite(direction));
    return true;
  }

  template <Tree kTree>
  Capacity Bottleneck(int pixel, Capacity flow) const {
    for (int up = nodes_[pixel].parent; up != TreeNode::kRoot; up = nodes_[pixel].parent) {
      const int parent = nodes_[pixel].above;
      flow =
          std::min(flow, kTree == Tree::kSource ? flows_[parent].residual[Opposite(up)] : flows_[pixel].residual[up]);
      pixel = parent;
    }
    return std::min<Capacity>(flow, kTree == Tree::kSource ? flows_[pixel].excess : -flows_[pixel].excess);
  }

  template <Tree kTree>
  void PushAlong(int pixel, Capacity flow) {
    for (int up = nodes_[pixel].parent; up != TreeNode::kRoot; up = nodes_[pixel].parent) {
      const int parent = nodes_[pixel].above;
      if (kTree == Tree::kSource ? Push(parent, Opposite(up), pixel, flow) : Push(pixel, up, parent, flow))
        Orphan(pixel);
      pixel = parent;
    }
    flows_[pixel].excess += kTree == Tree::kSource ? -flow : flow;
    if (flows_[pixel].excess == 0) Orphan(pixel);
  }

  // Through the arc that leads from `pixel`, in the source tree, to the sink tree.
  void Augment(int pixel, int direction) {
    const int neighbour = pixel + offsets_[direction];
    const Capacity flow =
        Bottleneck<Tree::kSink>(neighbour, Bottleneck<Tree::kSource>(pixel, flows_[pixel].residual[direction]));
    Push(pixel, direction, neighbour, flow);
    PushAlong<Tree::kSource>(pixel, flow);
    PushAlong<Tree::kSink>(neighbour, flow);
    ++frontier_.augmentations;
    std::vector<int>& orphans = frontier_.orphans;
    for (size_t next = 0; next < orphans.size();) Adopt(orphans[next++]);  // which may add more
    orphans.clear();
  }

  // The distance to the root, or −1 below an orphan. The way is stamped, to cut later walks short.
  int Depth(int pixel) {
    const uint32_t now = frontier_.augmentations;
    int steps = 0;
    int top = pixel;
    for (; nodes_[top].stamp != now && nodes_[top].parent < TreeNode::kRoot; ++steps) {
      top = nodes_[top].above;
    }
    if (nodes_[top].parent == TreeNode::kOrphan) return -1;
    const int depth = steps + (nodes_[top].parent == TreeNode::kRoot ? 0 : nodes_[top].depth);
    for (int left = depth; pixel != top; pixel = nodes_[pixel].above) {
      nodes_[pixel].stamp = now;
      nodes_[pixel].depth = left--;
    }
    return depth;
  }

  void Adopt(int pixel) {
    TreeNode& node = nodes_[pixel];
    const Tree tree = node.tree;
    unsigned relatives = InTree(pixel, node.open[kOut] | node.open[kIn], tree);
    const unsigned parents = relatives & node.open[1 - static_cast<int>(tree)];
    int best = -1;
    unsigned least = -1;
    for (unsigned left = parents; left != 0; left &= left - 1) {
      const int direction = std::countr_zero(left);
      const unsigned depth = Depth(pixel + offsets_[direction]);
      if (depth < least) best = direction;
      least = std::min(least, depth);
    }
    if (best >= 0) {
      node.parent = best;
      node.above = pixel + offsets_[best];
      node.stamp = frontier_.augmentations;
      node.depth = least + 1;
      return;
    }
    node.tree = Tree::kNone;
    for (; relatives != 0; relatives &= relatives - 1) {
      const int direction = std::countr_zero(relatives);
      const int neighbour = pixel + offsets_[direction];
      if ((parents >> direction & 1) != 0) Activate(neighbour);
      if (nodes_[neighbour].parent == Opposite(direction)) Orphan(neighbour);
    }
  }

  TreeNode* nodes_;
  Flow* flows_;
  Frontier& frontier_;
  std::array<int, kNeighbours> offsets_{};
};

}  // namespace mrf
