// The graph-cut solvers, and the models that they fit, for solvers that are built from them.
#pragma once

#include <memory>
#include <string>

#include "solvers/solver.h"

namespace mrf {

// Each condition is on every edge's cost V. With `edge_cost` they look at every edge; without, only at the weights.

// V(a,a) + V(b,b) ≤ V(a,b) + V(b,a): what a swap needs of a semi-metric.
bool IsSemiMetric(const GridMrf& model);
// V(a,b) + V(c,c) ≤ V(a,c) + V(c,b): what an expansion needs of a metric.
bool IsMetric(const GridMrf& model);
// A semi-metric on at most two labels.
bool IsBinarySubmodular(const GridMrf& model);

// Why a model is no semi-metric, and which solvers take it all the same.
std::string WhyNotSemiMetric(const GridMrf& model);

// For a model that IsBinarySubmodular. It takes one step.
std::unique_ptr<Solver> MakeCut(const GridPointer& model, const SolverContext& context);
// For a model that IsMetric. `start` has a label for each pixel.
std::unique_ptr<Solver> MakeExpansion(const GridPointer& model, Labelling start, int iterations,
                                      const SolverContext& context);

}  // namespace mrf
