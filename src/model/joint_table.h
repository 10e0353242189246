// A small model's whole distribution, by visiting every state.
#pragma once

#include <vector>

#include "model/factor_graph.h"

namespace mrf {

inline constexpr int64_t kMaxJointStates = int64_t{1} << 20;

struct JointTable {
  // Throws InputError if no state is possible. The graph has at most kMaxJointStates states.
  explicit JointTable(const FactorGraph& graph);

  // P(x) = exp(−E(x)/T) / Z
  double Probability(int64_t state) const;
  // P₀(x) ∝ exp(−U(x)/T), the prior alone.
  double PriorProbability(int64_t state) const;
  // P(x) at another temperature, accurately enough for a plot.
  double ProbabilityAt(int64_t state, double other_temperature) const;

  double temperature;
  std::vector<Energy> energies;  // by state number
  std::vector<int> by_energy;    // state numbers, from the MAP state up

 private:
  // Weights are taken relative to the least energy, so that energies of 800 or −800 do no harm.
  struct Normaliser {
    double least = 0;
    double sum = 0;
  };
  Normaliser posterior_, prior_;
};

}  // namespace mrf
