// Runs a kernel over a grid's pixels as if one at a time in raster order, on all lanes and threads at once.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "base/thread_pool.h"
#include "solvers/messages/layout.h"

namespace mrf {

// Consecutive cells of one row, as a kernel sees them. Every pointer moves by `sign` cells from one to the next.
template <class T>
struct Cells {
  int count = 1;
  int sign = 1;
  std::array<const T*, 19> in{};
  std::array<T*, 8> out{};
  T* scratch = nullptr;
  Pixel origin;  // in lane 0 of the first cell
};

// Moves each of `count` vectors one lane up or down. The freed lane comes from the other end of the vector in `far`.
template <class T>
using ShiftLanes = void (*)(bool up, const T* near, const T* far, int count, T* out);

enum class Order {
  kForward,      // raster order
  kBackward,     // its reverse
  kSynchronous,  // every pixel reads what was there before the pass
};

inline constexpr int kOwnPixel = -1;

// A pixel reads fields at itself and at its neighbours. It writes only at itself.
template <class T>
struct Stencil {
  struct Read {
    const Field<T>* field;
    int direction = kOwnPixel;

    bool operator==(const Read&) const = default;
  };
  ShiftLanes<T> shift;
  std::vector<Read> reads;
  size_t scratch_vectors = 0;
  std::function<void(const Cells<T>&)> kernel;
};

// One stencil that does the work of several, each of which has one output.
template <class T>
Stencil<T> Together(std::vector<Stencil<T>> parts) {
  Stencil<T> all{parts[0].shift};
  std::vector<std::vector<size_t>> inputs;  // where each part's reads are among all the reads
  for (const Stencil<T>& part : parts) {
    all.scratch_vectors = std::max(all.scratch_vectors, part.scratch_vectors);
    inputs.emplace_back();
    for (const auto& read : part.reads) {
      inputs.back().push_back(std::ranges::find(all.reads, read) - all.reads.begin());
      if (inputs.back().back() == all.reads.size()) all.reads.push_back(read);
    }
  }
  all.kernel = [parts = std::move(parts), inputs](const Cells<T>& cells) {
    Cells<T> own = cells;
    for (size_t part = 0; part < parts.size(); ++part) {
      for (size_t i = 0; i < inputs[part].size(); ++i) own.in[i] = cells.in[inputs[part][i]];
      own.out[0] = cells.out[part];
      parts[part].kernel(own);
    }
  };
  return all;
}

template <class T>
using Outputs = std::vector<Field<T>*>;

// Pixel indices.
struct PixelRange {
  int begin;
  int end;
};

// Updates the pixels in `range`. The other lanes of their cells are computed too, and masked out.
template <class T>
void RunWavefront(const Stencil<T>& stencil, const Outputs<T>& outputs, Order order, PixelRange range,
                  ThreadPool& pool);

// What the kernel would write at one pixel now, for outputs as deep as its first input.
template <class T>
std::vector<std::vector<T>> PreviewPixel(const Stencil<T>& stencil, Pixel pixel, int outputs);

}  // namespace mrf
