#include "solvers/graphs/reduced_graph.h"

#include "base/error.h"

namespace mrf {
namespace {

double FiniteSpread(const Costs& energies) {
  const double least = std::ranges::min(energies);
  double spread = 0;
  for (const double energy : energies) spread = std::max(spread, energy < kInfinity ? energy - least : 0);
  return spread;
}

}  // namespace

ReducedGraph::ReducedGraph(GraphPointer source, double hardness)
    : model(std::move(source)), unary(model->Unaries()), constant(model->Constant()), links(size()) {
  bool is_possible = constant < kInfinity;
  for (const Costs& costs : unary) {
    is_possible = is_possible && std::ranges::min(costs) < kInfinity;
    spread += FiniteSpread(costs);
  }
  for (int index = 0; index < std::ssize(model->factors); ++index) {
    const Factor& factor = model->factors[index];
    if (factor.scope.size() < 2) continue;
    Coupling coupling{index, factor.scope, {}, factor.energies};
    size_t stride = factor.energies.size();
    for (int slot = 0; slot < std::ssize(factor.scope); ++slot) {
      coupling.strides.push_back(stride /= Labels(factor.scope[slot]));
      links[factor.scope[slot]].push_back({static_cast<int>(couplings.size()), slot});
    }
    bool has_possible_entry = false;
    ForEntries(coupling, [&](size_t entry, const std::vector<int>& labels) {
      double energy = coupling.energies[entry];
      for (size_t slot = 0; slot < labels.size(); ++slot) energy += unary[coupling.scope[slot]][labels[slot]];
      has_possible_entry = has_possible_entry || energy < kInfinity;
    });
    is_possible = is_possible && has_possible_entry;
    spread += FiniteSpread(factor.energies);
    couplings.push_back(std::move(coupling));
  }
  if (!is_possible) throw NoStateIsPossible();
  for (Coupling& coupling : couplings) {
    const double ceiling = std::ranges::min(coupling.energies) + hardness * (spread + model->temperature);
    for (double& energy : coupling.energies) energy = energy < kInfinity ? energy : ceiling;
  }
}

std::string ReducedGraph::Others(Link link) const {
  std::string names;
  for (const int variable : couplings[link.coupling].scope) {
    if (variable != VariableOf(link)) names += (names.empty() ? "" : ", ") + Name(variable);
  }
  return names;
}

Labelling ReducedGraph::Evidence() const {
  Labelling state;
  for (const Costs& costs : unary) state.push_back(static_cast<Label>(Cheapest(costs)));
  return state;
}

Costs ReducedGraph::Slice(Link link, const Labelling& state) const {
  const Coupling& coupling = couplings[link.coupling];
  size_t first = 0;
  for (int slot = 0; slot < std::ssize(coupling.scope); ++slot) {
    if (slot != link.slot) first += state[coupling.scope[slot]] * coupling.strides[slot];
  }
  Costs costs(Labels(VariableOf(link)));
  for (size_t label = 0; label < costs.size(); ++label)
    costs[label] = coupling.energies[first + label * coupling.strides[link.slot]];
  return costs;
}

Costs ReducedGraph::LocalSum(int variable, const std::function<Costs(Link)>& term, int skipped_coupling) const {
  Costs sum = unary[variable];
  for (const Link link : links[variable]) {
    if (link.coupling != skipped_coupling) std::ranges::transform(sum, term(link), sum.begin(), std::plus());
  }
  return sum;
}

std::vector<Line> ReducedGraph::LocalLines(int variable, const std::function<Costs(Link)>& term,
                                           const std::string& sum_name, int skipped_coupling) const {
  std::vector<Line> lines{{.name = "unary of " + Name(variable), .values = unary[variable]}};
  for (const Link link : links[variable]) {
    if (link.coupling != skipped_coupling) lines.push_back({.name = "+ from " + Others(link), .values = term(link)});
  }
  lines.push_back({.name = "= " + sum_name, .values = LocalSum(variable, term, skipped_coupling), .is_result = true});
  return lines;
}

Costs Boltzmann(const Costs& energies, double temperature) { return BoltzmannLine("", energies, temperature).values; }

std::string PairwiseObjection(const FactorGraph& graph, const std::string& solver) {
  const auto clique = std::ranges::find_if(graph.factors, [](const Factor& factor) { return factor.scope.size() > 2; });
  if (clique == graph.factors.end()) return "";
  return fmt::format("{} needs a pairwise model, and this one has a factor over {} variables; use bp or ilp", solver,
                     clique->scope.size());
}

}  // namespace mrf
