// The flow that each label's last expansion ended with, to start its next one (after Alahari, Kohli and Torr, 2008).
//
// Few pixels change in a cycle, so the old flow is nearly maximal. Any flow is a valid start, and with integer
// capacities all lead to the same cut. So this is only a cache: a copy starts empty, and so may a large model's.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace mrf {

class FlowMemory {
 public:
  // The room left on an edge's forward arc, which means the same however the edge's cost is split between its ends.
  using Room = uint16_t;
  static constexpr Room kUnknown = 0xffff;

  FlowMemory(int labels, size_t edges) : edges_(edges), rooms_(labels) {}
  FlowMemory(const FlowMemory& other) : FlowMemory(static_cast<int>(other.rooms_.size()), other.edges_) {}
  FlowMemory& operator=(const FlowMemory&) = delete;

  // [pixel][axis], or null. The first time round, the label before has the most similar costs.
  const Room* Recall(int label) const {
    const std::vector<Room>& rooms = rooms_[rooms_[label].empty() && label > 0 ? label - 1 : label];
    return rooms.empty() ? nullptr : rooms.data();
  }

  // Null once the budget is spent.
  Room* Record(int label) {
    if (rooms_[label].empty()) {
      if (edges_ > (kBudgetBytes - bytes_) / sizeof(Room)) return nullptr;
      rooms_[label].assign(edges_, kUnknown);
      bytes_ += edges_ * sizeof(Room);
    }
    return rooms_[label].data();
  }

  size_t bytes() const { return bytes_; }

 private:
  static constexpr size_t kBudgetBytes = size_t{128} << 20;

  size_t edges_;
  std::vector<std::vector<Room>> rooms_;
  size_t bytes_ = 0;
};

}  // namespace mrf
