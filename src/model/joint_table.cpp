#include "model/joint_table.h"

#include <algorithm>
#include <numeric>

#include "base/error.h"
#include "base/math.h"

namespace mrf {

JointTable::JointTable(const FactorGraph& graph)
    : temperature(graph.temperature), energies(static_cast<size_t>(graph.StateCount())), by_energy(energies.size()) {
  Labelling state(graph.size());
  for (Energy& energy : energies) {
    energy = graph.Evaluate(state);
    graph.NextState(state);
  }
  std::iota(by_energy.begin(), by_energy.end(), 0);
  std::ranges::stable_sort(by_energy, {}, [&](int number) { return energies[number].total(); });
  posterior_.least = energies[by_energy[0]].total();
  if (posterior_.least == kInfinity) throw NoStateIsPossible();
  prior_.least = std::ranges::min(energies, {}, &Energy::prior).prior;
  for (const Energy& energy : energies) {
    posterior_.sum += Exp((posterior_.least - energy.total()) / temperature);
    prior_.sum += Exp((prior_.least - energy.prior) / temperature);
  }
}

double JointTable::Probability(int64_t state) const {
  return Exp((posterior_.least - energies[state].total()) / temperature) / posterior_.sum;
}

double JointTable::PriorProbability(int64_t state) const {
  return Exp((prior_.least - energies[state].prior) / temperature) / prior_.sum;
}

// Far down the order, runs of states of nearly equal energy count as their middle one.
double JointTable::ProbabilityAt(int64_t state, double other_temperature) const {
  double sum = 0;
  for (size_t rank = 0; rank < by_energy.size();) {
    const size_t run = std::min(1 + rank / 256, by_energy.size() - rank);
    sum += static_cast<double>(run) *
           Exp((posterior_.least - energies[by_energy[rank + run / 2]].total()) / other_temperature);
    rank += run;
  }
  return Exp((posterior_.least - energies[state].total()) / other_temperature) / sum;
}

}  // namespace mrf
