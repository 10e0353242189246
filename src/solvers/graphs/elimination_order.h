// The order in which to eliminate variables decides the size of the tables that elimination makes.
#pragma once

#include <vector>

#include "model/factor_graph.h"

namespace mrf {

// Every table that elimination makes is kept until the end, at 8 bytes an entry.
inline constexpr double kMaxEliminationEntries = 1 << 27;

struct EliminationOrder {
  std::vector<int> variables;
  int width = 0;            // the most variables in a table that it makes
  double entries = 0;       // in all those tables
  bool is_complete = true;  // if not, the search gave up, and the figures are those so far

  bool fits() const { return is_complete && entries <= kMaxEliminationEntries; }
};

// Greedy by fewest new edges (min-fill), with ties broken at random, several times over. Variables with a single
// possible label join no table. With `first_that_fits`, it stops as soon as an order fits.
EliminationOrder FindEliminationOrder(const FactorGraph& graph, bool first_that_fits);

// The label of each variable that has only one possible; −1 for the others.
std::vector<int> FixedLabels(const FactorGraph& graph);

}  // namespace mrf
