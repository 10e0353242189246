// A table model as the solvers want it: one unary for each variable, and the factors that couple variables.
#pragma once

#include <vector>

#include "model/model.h"
#include "solvers/explanation.h"

namespace mrf {

using Costs = std::vector<double>;

// A factor and one of its variables.
struct Link {
  int coupling;
  int slot;
};

struct Coupling {
  int factor;  // its number in the model
  std::vector<int> scope;
  std::vector<size_t> strides;
  Costs energies;
};

struct ReducedGraph {
  // With a `hardness`, a forbidden entry of a coupling costs that many times all finite costs together, so that sums
  // and differences stay finite. Throws InputError if a variable or a factor has no possible entry.
  explicit ReducedGraph(GraphPointer source, double hardness = kInfinity);

  int size() const { return model->size(); }
  int Labels(int variable) const { return model->Labels(variable); }
  const std::string& Name(int variable) const { return model->variables[variable].name; }
  int VariableOf(Link link) const { return couplings[link.coupling].scope[link.slot]; }
  // The other variables of the link's factor: "y₁, y₃".
  std::string Others(Link link) const;

  // Each variable's cheapest label, by its unary alone.
  Labelling Evidence() const;
  // The cost of each label of the link's variable in that factor, with the others as in `state`.
  Costs Slice(Link link, const Labelling& state) const;
  // The unary, a line for each factor, and their sum.
  std::vector<Line> LocalLines(int variable, const std::function<Costs(Link)>& term, const std::string& sum_name,
                               int skipped_coupling = -1) const;
  Costs LocalSum(int variable, const std::function<Costs(Link)>& term, int skipped_coupling = -1) const;

  // Calls visit(entry, the labels of the scope) for every entry.
  template <class Visit>
  void ForEntries(const Coupling& coupling, const Visit& visit) const {
    std::vector<int> labels(coupling.scope.size());
    for (size_t entry = 0; entry < coupling.energies.size(); ++entry) {
      visit(entry, labels);
      for (size_t slot = labels.size(); slot-- > 0; labels[slot] = 0) {
        if (++labels[slot] < Labels(coupling.scope[slot])) break;
      }
    }
  }

  GraphPointer model;
  std::vector<Costs> unary;  // with the evidence
  double constant;
  double spread = 0;  // the most that two possible states' energies can differ
  std::vector<Coupling> couplings;
  std::vector<std::vector<Link>> links;  // by variable
};

// The probabilities of some energies; all 0 if every one is infinite.
Costs Boltzmann(const Costs& energies, double temperature);

// For the objection of a solver that needs factors over at most two variables. Empty if the model has no others.
std::string PairwiseObjection(const FactorGraph& graph, const std::string& solver);

}  // namespace mrf
