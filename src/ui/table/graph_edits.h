// Changes to a table model that keep it well formed. They throw InputError, leaving it unusable, if they cannot.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/factor_graph.h"

namespace mrf {

// At a free place in the drawing. Every variable must have a position.
void AddVariable(FactorGraph& graph);
// With the factors that mention them.
void RemoveVariables(FactorGraph& graph, std::vector<int> variables);
void Rename(FactorGraph& graph, int variable, std::string_view name);
// Entries that still exist keep their values; new ones are 0.
void SetLabels(FactorGraph& graph, int variable, int labels);
// All 0.
void AddFactor(FactorGraph& graph, const std::vector<int>& scope);
// Unobserved, then each label in turn.
void CycleObservation(FactorGraph& graph, int variable);
// One number, or a block of cells from a spreadsheet whose top left goes to `entry`.
void SetEntries(FactorGraph& graph, size_t factor, size_t entry, std::string_view text, bool as_potentials);

// A table is shown with its last variable along the columns and the others down the rows; a lone variable down the
// rows.
int ColumnsOf(const FactorGraph& graph, const Factor& factor);

}  // namespace mrf
