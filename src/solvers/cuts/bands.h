// Bands of rows: the unit of work for threads. They depend only on the grid, so no result depends on the threads.
#pragma once

#include <algorithm>
#include <atomic>

#include "base/thread_pool.h"
#include "model/grid_mrf.h"

namespace mrf {

class Bands {
 public:
  explicit Bands(const GridMrf& model)
      : height_(model.height),
        count_(std::max(1, std::min(model.height / kLeastRows, model.pixels() / kLeastPixels))) {}

  int count() const { return count_; }
  // The first row of a band, which is one past the last row of the band before.
  int Top(int band) const { return static_cast<int>(int64_t{height_} * band / count_); }

 private:
  static constexpr int kLeastRows = 32;
  static constexpr int kLeastPixels = 4096;

  int height_;
  int count_;
};

// Hands tasks 0 … count − 1 to whichever thread is free, since their lengths vary. A thread leaves when its task
// returns false.
template <class Task>
void ShareOut(ThreadPool& pool, int count, const Task& task) {
  std::atomic<int> next = 0;
  pool.Run(std::min(count, pool.size()), [&](int /*thread*/) {
    for (int index = next++; index < count && task(index);) index = next++;
  });
}

}  // namespace mrf
