// Random table models, and their answers by enumeration.
#pragma once

#include <cmath>

#include "support.h"

namespace mrf {

struct GraphShape {
  int most_variables = 6;
  int most_labels = 3;
  int order = 3;
  bool is_forest = false;
  double forbidden = 0.1;
  double spread = 4;
};

// Some variables are in no factor, scopes are in any order, and some factors come twice. Some state is possible.
inline FactorGraph RandomGraph(Dice& dice, const GraphShape& shape) {
  FactorGraph graph{.temperature = dice.Pick({1.0, 1.0, 0.3, 5.0})};
  Labelling possible;
  for (int left = dice.Between(1, shape.most_variables); left > 0; --left) {
    graph.variables.push_back(
        {DefaultVariableName(graph.size()), dice.Real() < 0.1 ? 1 : dice.Between(2, shape.most_labels)});
    possible.push_back(dice.Between(0, graph.variables.back().labels - 1));
  }
  const bool has_ties = dice.Real() < 0.4;
  const auto add = [&](std::vector<int> scope) {
    if (dice.Real() < 0.5) std::ranges::reverse(scope);
    Factor factor{scope, std::vector<double>(static_cast<size_t>(graph.TableSize(scope)))};
    for (size_t entry = 0; entry < factor.energies.size(); ++entry) {
      const bool is_forbidden = dice.Real() < shape.forbidden && entry != graph.Entry(factor, possible);
      factor.energies[entry] =
          is_forbidden ? kInfinity : shape.spread * (has_ties ? dice.Between(0, 1) : dice.Real() - 0.3);
    }
    graph.factors.push_back(factor);
  };
  for (int variable = 0; variable < graph.size(); ++variable) {
    if (dice.Real() < 0.6) add({variable});
    for (int left = shape.is_forest ? 1 : 2; left > 0 && variable > 0; --left) {
      std::vector<int> scope{dice.Between(0, variable - 1), variable};
      if (shape.order > 2 && variable + 1 < graph.size() && dice.Real() < 0.3) scope.push_back(++variable);
      if (dice.Real() < 0.85) add(scope);
    }
  }
  if (dice.Real() < 0.2) add({});
  if (dice.Real() < 0.3) graph.evidence.push_back({graph.size() - 1, possible.back()});
  return graph;
}

struct Enumerated {
  double least = kInfinity;
  double log_z = 0;
  double mean_energy = 0;
  std::vector<std::vector<double>> marginals;

  explicit Enumerated(const FactorGraph& graph) {
    const auto count = static_cast<int64_t>(graph.StateCount());
    for (int64_t number = 0; number < count; ++number)
      least = std::min(least, graph.Evaluate(graph.State(number)).total());
    for (const Variable& variable : graph.variables) marginals.emplace_back(variable.labels);
    double z = 0;
    for (int64_t number = 0; number < count; ++number) {
      const Labelling state = graph.State(number);
      const double energy = graph.Evaluate(state).total();
      const double weight = std::exp((least - energy) / graph.temperature);
      z += weight;
      if (weight > 0) mean_energy += weight * energy;
      for (int variable = 0; variable < graph.size(); ++variable) marginals[variable][state[variable]] += weight;
    }
    for (auto& marginal : marginals) std::ranges::for_each(marginal, [&](double& weight) { weight /= z; });
    mean_energy /= z;
    log_z = std::log(z) - least / graph.temperature;
  }
};

inline Answer SolveTable(const std::string& solver, const FactorGraph& graph, const Settings& options = {}) {
  return Solve(*MakeSolver(solver, Model(std::make_shared<const FactorGraph>(graph)), options));
}

inline testing::AssertionResult HaveMarginals(const Answer& answer, const std::vector<std::vector<double>>& expected,
                                              double tolerance) {
  for (size_t variable = 0; variable < expected.size(); ++variable) {
    for (size_t label = 0; label < expected[variable].size(); ++label) {
      const double actual = answer.marginals.at(variable).at(label);
      if (std::abs(actual - expected[variable][label]) <= tolerance) continue;
      return testing::AssertionFailure() << "P(" << variable << " = " << label << ") is " << actual << ", not "
                                         << expected[variable][label];
    }
  }
  return testing::AssertionSuccess();
}

}  // namespace mrf
