// The UAI competition's formats. Their tables hold potentials. The readers throw InputError with the line.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/factor_graph.h"

namespace mrf {

// MARKOV or BAYES.
FactorGraph ReadUai(std::string_view bytes);

// "count variable label …", or the older layout, which puts the number of samples first.
std::vector<Observation> ReadUaiEvidence(std::string_view bytes);

// A table whose potentials would overflow or underflow is scaled to a largest of 1, which changes Z but not P.
std::string WriteUai(const FactorGraph& graph);
std::string WriteUaiEvidence(const FactorGraph& graph);

}  // namespace mrf
