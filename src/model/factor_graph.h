// E(x) = Σ tables, each over a few variables with their own numbers of labels.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "model/energy.h"

namespace mrf {

struct Variable {
  std::string name;
  int labels = 2;
  std::optional<std::array<float, 2>> position;  // where the page draws it, within a unit square
};

struct Factor {
  std::vector<int> scope;
  // Row-major: the last variable of the scope changes fastest.
  std::vector<double> energies;
  bool is_likelihood = false;  // else it is part of the prior
};

// A variable that was seen to have one label.
struct Observation {
  int variable = 0;
  int label = 0;
};

struct FactorGraph {
  std::vector<Variable> variables;
  std::vector<Factor> factors;
  std::vector<Observation> evidence;
  double temperature = 1;

  int size() const { return static_cast<int>(variables.size()); }
  int Labels(int variable) const { return variables[variable].labels; }
  // The number of entries of a table, as a double because it may be astronomical.
  double TableSize(const std::vector<int>& scope) const;
  double StateCount() const;
  // States are numbered like a table's entries.
  Labelling State(int64_t number) const;
  // After the last state comes the first.
  void NextState(Labelling& state) const;
  // Which of the factor's entries a state uses.
  size_t Entry(const Factor& factor, const Labelling& state) const;
  // A state that contradicts the evidence has an infinite likelihood energy.
  Energy Evaluate(const Labelling& state) const;

  // For each variable, the sum of its own tables, with the labels that the evidence rules out forbidden.
  std::vector<std::vector<double>> Unaries() const;
  // The sum of the tables over no variable.
  double Constant() const;
  // For each variable, those that share a factor with it, in order.
  std::vector<std::vector<int>> Neighbours() const;
};

// y₁, y₂, …
std::string DefaultVariableName(int variable);

}  // namespace mrf
