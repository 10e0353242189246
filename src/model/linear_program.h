// MAP inference as an integer program over the local polytope, in the LP text format that most solvers read.
//
// x3_1 is 1 if variable 3 has label 1, and f5_2 if factor 5 uses its entry 2. Each variable takes one label, and each
// factor's entries add up to its variables' indicators. Forbidden entries and labels are left out or fixed at 0.
#pragma once

#include <string>

#include "model/factor_graph.h"

namespace mrf {

struct ProgramOptions {
  bool integer = true;
  // Shifts each table's least entry to 0 and scales the objective to about 1, which solvers' tolerances need.
  bool normalised = false;
};

struct LinearProgram {
  std::string text;
  // The model's energy is offset + scale · the objective.
  double offset = 0;
  double scale = 1;
};

LinearProgram WriteProgram(const FactorGraph& graph, const ProgramOptions& options = {});

// Variables and factors count from 1 in names, as on the page.
std::string IndicatorName(int variable, int label);

}  // namespace mrf
