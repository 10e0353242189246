// What annealing, Gibbs sampling and ICM on a table model share: one state, which walks over the rows of the joint
// table.
#pragma once

#include <memory>
#include <vector>

#include "solvers/graphs/reduced_graph.h"
#include "solvers/site_options.h"

namespace mrf {

class Walker : public Solver {
 public:
  Diagram Draw() const override { return {.visits = visits_}; }
  size_t bytes() const override { return sizeof(*this) + state_.size() * 100 + visits_.size() * sizeof(uint32_t); }

 protected:
  Walker(const GraphPointer& model, StartingLabels start, const SolverContext& context, int iteration_limit);

  // The variable's next label, from the local energy of each.
  virtual int Choose(int variable, const Costs& energies) const = 0;
  // After each step, with the change of energy.
  virtual void Moved(double /*change*/) {}
  virtual bool CountsVisits() const { return true; }
  int64_t Run(int64_t begin, int64_t end) override;

  const ReducedGraph& graph() const { return *graph_; }
  const Labelling& state() const { return state_; }
  int NextVariable() const { return static_cast<int>(cursor().offset); }
  Costs LocalEnergies(int variable) const;
  // The local energy of the next variable, term by term, with its next label marked.
  Explanation ExplainLocal(const std::string& title, const std::string& summary) const;
  // In [0, 1), for this iteration.
  double Random(int variable, int which) const;

 private:
  std::shared_ptr<const ReducedGraph> graph_;
  Labelling state_;
  std::vector<int64_t> strides_;  // of the joint table, if there is one
  int64_t state_number_ = 0;
  std::vector<uint32_t> visits_;
};

}  // namespace mrf
