// Exact inference by visiting every state: Z = Σ exp(−E(x)/T), the marginals and the MAP state.

#include <fmt/format.h>

#include "base/text.h"
#include "model/joint_table.h"
#include "solvers/solver_type.h"

namespace mrf {
namespace {

struct ExactOptions {
  int iterations = 1;
};

class Enumeration final : public Solver {
 public:
  Enumeration(GraphPointer graph, const ExactOptions& options, const SolverContext& context)
      : Solver(context, options.iterations), graph_(std::move(graph)), answer_{.labels = graph_->State(0)} {
    Plan({{"every state", 1}});
  }

  Answer answer() const override { return answer_; }
  Explanation Explain(const Probe& /*probe*/) const override {
    return {.title = "Visit every state", .lines = {{.name = "states", .text = FormatNumber(graph_->StateCount())}}};
  }
  std::unique_ptr<Solver> Clone() const override { return std::make_unique<Enumeration>(*this); }
  size_t bytes() const override { return sizeof(*this); }

 private:
  int64_t Run(int64_t /*begin*/, int64_t end) override {
    const JointTable table(*graph_);
    answer_ = {.labels = graph_->State(table.map_state),
               .lower_bound = table.energies[table.map_state].total(),
               .log_z = table.log_z,
               .marginals = table.marginals};
    return end;
  }
  void EndIteration() override { Finish("exact"); }

  GraphPointer graph_;
  Answer answer_;
};

std::string Objection(const Model& model) {
  const double states = ModelAs<FactorGraph>(model)->StateCount();
  if (states <= kMaxJointStates) return "";
  return fmt::format("exact visits every state, and {} are more than its limit of {}", FormatNumber(states),
                     FormatCount(kMaxJointStates));
}

}  // namespace

SolverType GraphEnumeration() {
  return DefineSolver<FactorGraph>({.name = "exact",
                                    .title = "Exact inference",
                                    .summary = "Adds up every state, for Z, the marginals and the MAP state.",
                                    .step_name = "step",
                                    .objection = Objection},
                                   OptionTable<ExactOptions>().Add(&ExactOptions::iterations, IterationsOption()),
                                   kConstruct<Enumeration>);
}

}  // namespace mrf
