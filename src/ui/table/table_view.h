// What the parts of the table lab share.
#pragma once

#include <optional>
#include <string>

#include "model/factor_graph.h"
#include "ui/ui.h"

namespace mrf {

struct TableView {
  bool shows_potentials = false;
  bool shows_bayes = false;
  std::optional<int64_t> selected_state;  // the MAP state if none is
};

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
