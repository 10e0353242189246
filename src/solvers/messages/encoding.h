// Which number type holds a model's messages, and at what scale.
//
// A message spans at most the range M of one edge's cost. So a label whose unary exceeds the pixel's least by more than
// neighbours·M can neither win nor shape a message, and its cost can be clamped without changing any result. That is
// how hard constraints and huge costs fit narrow lanes.
#pragma once

#include <cstdint>

#include "model/grid_mrf.h"

namespace mrf {

enum class LaneType {
  kNarrow,  // 16 bits: only when every cost is a whole number of units, so nothing is rounded
  kFloat,
  kDouble,  // one lane: for grids too thin to fill a vector, and for edge costs with no fast envelope
};

struct Encoding {
  LaneType type = LaneType::kFloat;
  double unit = 1;        // the energy of one lane unit
  double pair_range = 0;  // M, in lane units
  double unary_cap = 0;   // in lane units
};

Encoding ChooseEncoding(const GridMrf& model);
// Floats or doubles, for arithmetic that is not whole. Labels that are `margin` dearer than dominance needs stay apart.
Encoding WideEncoding(const GridMrf& model, double margin = 0);

// Calls make(T{}) with the lane type T.
template <class Make>
auto WithLaneType(LaneType type, const Make& make) {
  if (type == LaneType::kNarrow) return make(uint16_t{});
  if (type == LaneType::kFloat) return make(float{});
  return make(double{});
}

}  // namespace mrf
