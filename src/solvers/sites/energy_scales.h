#pragma once

#include "model/grid_mrf.h"

namespace mrf {

// Typical sizes of a model's energy differences, from a sample of its pixels. Both are positive and finite.
struct EnergyScales {
  double barrier;  // what an edge pays where the evidence on its two sides disagrees
  double detail;   // the smallest difference that commonly decides a label
};

EnergyScales MeasureEnergyScales(const GridMrf& model);

}  // namespace mrf
