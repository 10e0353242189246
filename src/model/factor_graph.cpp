#include "model/factor_graph.h"

#include <algorithm>
#include <string_view>

#include "base/math.h"

namespace mrf {

double FactorGraph::TableSize(const std::vector<int>& scope) const {
  double entries = 1;
  for (const int variable : scope) entries *= Labels(variable);
  return entries;
}

double FactorGraph::StateCount() const {
  double count = 1;
  for (const Variable& variable : variables) count *= variable.labels;
  return count;
}

Labelling FactorGraph::State(int64_t number) const {
  Labelling state(size());
  for (int variable = size() - 1; variable >= 0; --variable) {
    state[variable] = static_cast<Label>(number % Labels(variable));
    number /= Labels(variable);
  }
  return state;
}

size_t FactorGraph::Entry(const Factor& factor, const Labelling& state) const {
  size_t entry = 0;
  for (const int variable : factor.scope) entry = entry * Labels(variable) + state[variable];
  return entry;
}

Energy FactorGraph::Evaluate(const Labelling& state) const {
  Energy energy;
  for (const Factor& factor : factors) {
    (factor.is_likelihood ? energy.likelihood : energy.prior) += factor.energies[Entry(factor, state)];
  }
  for (const Observation& seen : evidence) {
    if (state[seen.variable] != seen.label) energy.likelihood = kInfinity;
  }
  return energy;
}

void FactorGraph::NextState(Labelling& state) const {
  for (int variable = size() - 1; variable >= 0 && ++state[variable] == Labels(variable); --variable)
    state[variable] = 0;
}

std::vector<std::vector<double>> FactorGraph::Unaries() const {
  std::vector<std::vector<double>> unaries;
  unaries.reserve(variables.size());
  for (const Variable& variable : variables) unaries.emplace_back(variable.labels);
  for (const Factor& factor : factors) {
    if (factor.scope.size() != 1) continue;
    std::vector<double>& costs = unaries[factor.scope[0]];
    std::ranges::transform(costs, factor.energies, costs.begin(), std::plus());
  }
  for (const Observation& seen : evidence) {
    for (int label = 0; label < Labels(seen.variable); ++label) {
      if (label != seen.label) unaries[seen.variable][label] = kInfinity;
    }
  }
  return unaries;
}

double FactorGraph::Constant() const {
  double sum = 0;
  for (const Factor& factor : factors) sum += factor.scope.empty() ? factor.energies[0] : 0;
  return sum;
}

std::vector<std::vector<int>> FactorGraph::Neighbours() const {
  std::vector<std::vector<int>> neighbours(variables.size());
  for (const Factor& factor : factors) {
    for (const int variable : factor.scope)
      std::ranges::remove_copy(factor.scope, std::back_inserter(neighbours[variable]), variable);
  }
  for (std::vector<int>& list : neighbours) {
    std::ranges::sort(list);
    list.erase(std::ranges::unique(list).begin(), list.end());
  }
  return neighbours;
}

std::string DefaultVariableName(int variable) {
  constexpr std::array<std::string_view, 10> kSubscripts{"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉"};
  std::string name = "y";
  for (const char digit : std::to_string(variable + 1)) name += kSubscripts[digit - '0'];
  return name;
}

}  // namespace mrf
