// Table models in the product's own format, which keeps what UAI cannot: names, exact energies, prior or likelihood.
#pragma once

#include <string>
#include <string_view>

#include "model/factor_graph.h"

namespace mrf {

bool IsGraphJson(std::string_view bytes);
// Throws InputError.
FactorGraph ReadGraphJson(std::string_view bytes);
std::string WriteGraphJson(const FactorGraph& graph);

}  // namespace mrf
