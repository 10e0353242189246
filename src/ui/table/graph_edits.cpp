#include "ui/table/graph_edits.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "formats/matrix.h"

namespace mrf {
namespace {

constexpr double kMostEditedEntries = 65536;

size_t CheckedSize(const FactorGraph& graph, const std::vector<int>& scope) {
  const double size = graph.TableSize(scope);
  if (size > kMostEditedEntries) {
    throw InputError("that table would have {} entries, and the editor makes up to {}", FormatNumber(size),
                     FormatNumber(kMostEditedEntries));
  }
  return static_cast<size_t>(size);
}

double ToEnergy(double number, bool is_potential) {
  const double energy = is_potential ? 0 - Log(number) : number;
  if (energy > -kInfinity) return energy;
  throw InputError(is_potential ? "a potential is a finite number from 0 up, such as 0.5" : "an energy cannot be −∞");
}

}  // namespace

int ColumnsOf(const FactorGraph& graph, const Factor& factor) {
  return factor.scope.size() > 1 ? graph.Labels(factor.scope.back()) : 1;
}

void AddVariable(FactorGraph& graph) {
  Variable added;
  for (int number = graph.size();
       added.name.empty() || std::ranges::count(graph.variables, added.name, &Variable::name) > 0; ++number) {
    added.name = DefaultVariableName(number);
  }
  // The point of a coarse grid that is farthest from the others.
  float farthest = -1;
  for (const float y : {0.0F, 1.0F, 0.5F, 0.25F, 0.75F}) {
    for (const float x : {0.85F, 0.15F, 0.5F, 0.325F, 0.675F}) {
      float nearest = 10;
      for (const Variable& other : graph.variables)
        nearest = std::min(nearest, std::hypot((*other.position)[0] - x, (*other.position)[1] - y));
      if (nearest <= farthest) continue;
      farthest = nearest;
      added.position = {x, y};
    }
  }
  graph.variables.push_back(std::move(added));
}

void RemoveVariables(FactorGraph& graph, std::vector<int> variables) {
  if (std::ssize(variables) >= graph.size()) throw InputError("a model needs at least one variable");
  std::ranges::sort(variables, std::greater());
  for (const int removed : variables) {
    graph.variables.erase(graph.variables.begin() + removed);
    std::erase_if(graph.factors, [&](const Factor& factor) { return std::ranges::count(factor.scope, removed) > 0; });
    std::erase_if(graph.evidence, [&](const Observation& seen) { return seen.variable == removed; });
    for (Observation& seen : graph.evidence) seen.variable -= seen.variable > removed ? 1 : 0;
    for (Factor& factor : graph.factors) {
      for (int& variable : factor.scope) variable -= variable > removed ? 1 : 0;
    }
  }
}

void Rename(FactorGraph& graph, int variable, std::string_view name) {
  if (name.find_first_not_of(' ') == std::string_view::npos) throw InputError("a variable needs a name");
  graph.variables[variable].name.clear();
  if (std::ranges::count(graph.variables, name, &Variable::name) > 0)
    throw InputError("another variable is called {}", Quote(name));
  graph.variables[variable].name = name;
}

void SetLabels(FactorGraph& graph, int variable, int labels) {
  const size_t before = std::exchange(graph.variables[variable].labels, labels);
  std::erase_if(graph.evidence,
                [&](const Observation& seen) { return seen.variable == variable && seen.label >= labels; });
  for (Factor& factor : graph.factors) {
    const auto slot = std::ranges::find(factor.scope, variable);
    if (slot == factor.scope.end()) continue;
    const auto stride = static_cast<size_t>(graph.TableSize({slot + 1, factor.scope.end()}));
    std::vector<double> energies(CheckedSize(graph, factor.scope));
    for (size_t entry = 0; entry < energies.size(); ++entry) {
      const size_t label = entry / stride % labels;
      if (label < before)
        energies[entry] = factor.energies[(entry / stride / labels * before + label) * stride + entry % stride];
    }
    factor.energies = std::move(energies);
  }
}

void AddFactor(FactorGraph& graph, const std::vector<int>& scope) {
  graph.factors.push_back({scope, std::vector<double>(CheckedSize(graph, scope)), scope.size() == 1});
}

void CycleObservation(FactorGraph& graph, int variable) {
  const auto seen = std::ranges::find(graph.evidence, variable, &Observation::variable);
  if (seen == graph.evidence.end()) {
    graph.evidence.push_back({variable, 0});
  } else if (++seen->label == graph.Labels(variable)) {
    graph.evidence.erase(seen);
  }
}

void SetEntries(FactorGraph& graph, size_t factor, size_t entry, std::string_view text, bool as_potentials) {
  std::vector<double>& energies = graph.factors.at(factor).energies;
  if (text.find_first_of("\t\n") == std::string_view::npos) {
    const std::optional<double> number = ParseNumber(text);
    if (!number)
      throw InputError("{} is not {}; type a number such as 2.5{}", Quote(text),
                       as_potentials ? "a potential" : "an energy", as_potentials ? "" : ", or inf");
    energies.at(entry) = ToEnergy(*number, as_potentials);
    return;
  }
  const Array cells = ReadMatrix(text, '\t');
  const size_t columns = ColumnsOf(graph, graph.factors[factor]);
  // A single row can only mean the whole of a single column.
  const size_t width = columns == 1 && cells.shape[0] == 1 ? 1 : cells.shape[1];
  const size_t height = cells.size() / width;
  if (entry % columns + width > columns || entry / columns + height > energies.size() / columns) {
    throw InputError("the pasted block is {} rows by {} columns, which does not fit the table from that cell", height,
                     width);
  }
  for (size_t i = 0; i < cells.size(); ++i)
    energies[entry + i / width * columns + i % width] = ToEnergy(cells[i], as_potentials);
}

}  // namespace mrf
