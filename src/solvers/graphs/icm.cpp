// Iterated conditional modes on a table model: each variable in turn takes its cheapest label, given the others.

#include <utility>

#include "solvers/graphs/walker.h"
#include "solvers/site_options.h"
#include "solvers/solver_type.h"

namespace mrf {
namespace {

class GraphIcm final : public Walker {
 public:
  GraphIcm(const GraphPointer& model, const SiteOptions& options, const SolverContext& context)
      : Walker(model, options.start, context, options.iterations) {}

  Answer answer() const override { return {.labels = state(), .current = state()}; }
  Explanation Explain(const Probe& /*probe*/) const override {
    Explanation explanation =
        ExplainLocal("Best label for ", "Take the label of least local energy, with the others held still.");
    explanation.lines.push_back(ChangeLine(state()[NextVariable()], explanation.lines[0].marked));
    return explanation;
  }
  std::unique_ptr<Solver> Clone() const override { return std::make_unique<GraphIcm>(*this); }

 private:
  int Choose(int variable, const Costs& energies) const override {
    const int best = Cheapest(energies);
    return energies[best] < energies[state()[variable]] ? best : state()[variable];
  }
  void Moved(double change) override { has_moved_ = has_moved_ || change < 0; }
  void EndIteration() override {
    if (!std::exchange(has_moved_, false)) Finish("converged");
  }

  bool has_moved_ = false;
};

}  // namespace

SolverType GraphIteratedModes() {
  return DefineSolver<FactorGraph>(IcmType("variable"), IcmTable(), kConstruct<GraphIcm>);
}

}  // namespace mrf
