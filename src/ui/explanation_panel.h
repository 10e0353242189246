#pragma once

#include <optional>
#include <string>

#include "solvers/explanation.h"
#include "ui/ui.h"

namespace mrf {

// Lays out a solver's arithmetic, one line a row. Returns the label that was clicked, if one was.
std::optional<int> ExplanationLines(Ui& ui, const std::string& name, const Explanation& explanation);

}  // namespace mrf
