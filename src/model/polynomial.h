// The energy of a model whose variables are all binary, as a polynomial.
#pragma once

#include <string>

#include "model/factor_graph.h"

namespace mrf {

// One term for each entry, in y and ȳ = 1 − y: "5ȳ₁ + 2y₁ + …".
std::string LiteralPolynomial(const FactorGraph& graph);

// With ȳ multiplied out, which is unique: "6 + y₁ + 5y₂ − 7y₁y₂". Empty if some entry is infinite.
std::string ExpandedPolynomial(const FactorGraph& graph);

}  // namespace mrf
