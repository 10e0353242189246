#pragma once

#include <optional>
#include <vector>

#include "problems/problem.h"
#include "solvers/solver.h"

namespace mrf {

// Two views of a grid's marginals, if it has any: the probability of `label`, or without one the mean label; and the
// entropy.
void AddMarginalMaps(const Problem& problem, const Marginals& marginals, std::optional<int> label, ThreadPool& pool,
                     std::vector<Map>& maps);

}  // namespace mrf
