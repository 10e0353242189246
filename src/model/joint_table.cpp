#include "model/joint_table.h"

#include <algorithm>
#include <functional>

#include "base/error.h"
#include "base/math.h"

namespace mrf {
namespace {

void NextState(const FactorGraph& graph, Labelling& state) {
  for (int variable = graph.size() - 1; variable >= 0; --variable) {
    if (++state[variable] < graph.Labels(variable)) return;
    state[variable] = 0;
  }
}

}  // namespace

JointTable::JointTable(const FactorGraph& graph)
    : temperature(graph.temperature), energies(static_cast<size_t>(graph.StateCount())) {
  Labelling state(graph.size());
  for (Energy& energy : energies) {
    energy = graph.Evaluate(state);
    NextState(graph, state);
  }
  map_state = std::ranges::min_element(energies, {}, &Energy::total) - energies.begin();
  posterior_.least = energies[map_state].total();
  if (posterior_.least == kInfinity) throw InputError("no state is possible: every one has infinite energy");
  prior_.least = std::ranges::min(energies, {}, &Energy::prior).prior;

  for (const Variable& variable : graph.variables) marginals.emplace_back(variable.labels);
  for (const Energy& energy : energies) {
    const double weight = Exp((posterior_.least - energy.total()) / temperature);
    posterior_.sum += weight;
    prior_.sum += Exp((prior_.least - energy.prior) / temperature);
    for (int variable = 0; variable < graph.size(); ++variable) marginals[variable][state[variable]] += weight;
    NextState(graph, state);
  }
  for (auto& marginal : marginals) {
    for (double& probability : marginal) probability /= posterior_.sum;
  }
  log_z = Log(posterior_.sum) - posterior_.least / temperature;
}

double JointTable::Probability(int64_t state) const {
  return Exp((posterior_.least - energies[state].total()) / temperature) / posterior_.sum;
}

double JointTable::PriorProbability(int64_t state) const {
  return Exp((prior_.least - energies[state].prior) / temperature) / prior_.sum;
}

}  // namespace mrf
