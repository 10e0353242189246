// One float for every site and label, laid out so that a label of consecutive sites is contiguous.
#pragma once

#include <vector>

#include "solvers/sites/lattice.h"

namespace mrf {

class LabelPlanes {
 public:
  // All 0.
  explicit LabelPlanes(const Lattice& lattice)
      : stride_(lattice.stride()), labels_(lattice.model().labels), values_(lattice.plane_size() * labels_) {}
  // The unary, less each pixel's least, in multiples of `unit`.
  static LabelPlanes Unary(const Lattice& lattice, double unit, ThreadPool& pool);

  // Takes an offset in the lattice's plane. The site's labels lie stride() apart.
  float* At(ptrdiff_t offset) { return &values_[Index(offset)]; }
  const float* At(ptrdiff_t offset) const { return &values_[Index(offset)]; }
  ptrdiff_t stride() const { return stride_; }
  size_t bytes() const { return values_.size() * sizeof(float); }

 private:
  size_t Index(ptrdiff_t offset) const { return offset + offset / stride_ * (labels_ - 1) * stride_; }

  ptrdiff_t stride_;
  int labels_;
  std::vector<float> values_;
};

}  // namespace mrf
