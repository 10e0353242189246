#pragma once

#include <imgui.h>

#include <vector>

#include "model/factor_graph.h"

namespace mrf {

// A place in the unit square for each variable: its own, or one that keeps neighbours close.
std::vector<ImVec2> LayOut(const FactorGraph& graph);

}  // namespace mrf
