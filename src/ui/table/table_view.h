// What the parts of the table lab share.
#pragma once

#include <optional>
#include <string>

#include "experiment/snapshot.h"
#include "model/independence.h"
#include "ui/ui.h"

namespace mrf {

struct TableView {
  bool shows_potentials = false;
  bool is_editing = false;     // a click selects a variable, rather than observing it
  std::vector<int> selection;  // in the order of clicking
  std::vector<ImVec2> places;  // of the variables, in a unit square
  std::vector<int> path;       // to light up in the graph
  IndependenceQuery query;

  std::optional<int64_t> selected_state;
  int order = 0;     // of the rows: 0 by state, 1 from the most probable, −1 from the least
  ImS64 scroll = 0;  // in pixels, of which a float could not count so many
};

inline const FactorGraph& GraphOf(const Snapshot& snapshot) { return *ModelAs<FactorGraph>(snapshot.problem->model); }
// If not, it says why.
bool HasJointTable(Ui& ui, const Snapshot& snapshot);

inline ImU32 ColourOf(const Ui& ui, const Factor& factor) {
  return factor.is_likelihood ? ui.theme.likelihood : ui.theme.prior;
}

// "E(y₁, y₂)" or "ψ(y₁, y₂)"
std::string FactorName(const FactorGraph& graph, const Factor& factor, bool as_potential);
// "(0, 1, 1)"
std::string StateName(const Labelling& state);
// A horizontal bar for a share between 0 and 1, with its value beside it.
void ProbabilityBar(const Ui& ui, const ImRect& box, double probability, ImU32 colour, bool bold = false);
std::string FormatProbability(double probability);
// exp(log_value), also where a double could not hold it.
std::string FormatExp(double log_value);

}  // namespace mrf
