// Gibbs sampling on a table model: each variable in turn draws its label from P(xᵢ | the others) ∝ exp(−local energy /
// T).

#include "base/text.h"
#include "solvers/graphs/walker.h"
#include "solvers/site_options.h"
#include "solvers/solver_type.h"

namespace mrf {
namespace {

class GraphGibbs final : public Walker {
 public:
  GraphGibbs(const GraphPointer& model, const GibbsOptions& options, const SolverContext& context)
      : Walker(model, options.start, context, options.iterations), burn_in_(options.BurnIn()) {
    for (const Variable& variable : model->variables) counts_.emplace_back(variable.labels);
  }

  Answer answer() const override {
    Answer answer{.labels = state(), .current = state(), .stage = CountsVisits() ? "" : "burn-in"};
    const int samples = cursor().iteration - burn_in_;
    if (samples <= 0) return answer;
    answer.mean_energy = energy_sum_ / samples;
    answer.marginals = counts_;
    for (int variable = 0; variable < graph().size(); ++variable) {
      Costs& marginal = answer.marginals[variable];
      answer.labels[variable] = static_cast<Label>(std::ranges::max_element(marginal) - marginal.begin());
      for (double& count : marginal) count /= samples;
    }
    return answer;
  }

  Explanation Explain(const Probe& /*probe*/) const override {
    Explanation explanation = ExplainLocal("Draw a label for ", "");
    ExplainDraw(graph().model->temperature, Random(NextVariable(), 0), state()[NextVariable()],
                explanation.lines[0].marked, explanation);
    return explanation;
  }
  std::unique_ptr<Solver> Clone() const override { return std::make_unique<GraphGibbs>(*this); }

 private:
  int Choose(int variable, const Costs& energies) const override {
    const Costs probabilities = Boltzmann(energies, graph().model->temperature);
    double left = Random(variable, 0);
    for (int label = 0; label < std::ssize(probabilities); ++label) {
      left -= probabilities[label];
      if (left < 0) return label;
    }
    return Cheapest(energies);
  }
  bool CountsVisits() const override { return cursor().iteration >= burn_in_; }

  void EndIteration() override {
    if (cursor().iteration <= burn_in_) return;
    for (int variable = 0; variable < graph().size(); ++variable) ++counts_[variable][state()[variable]];
    energy_sum_ += graph().model->Evaluate(state()).total();
  }

  int burn_in_;
  std::vector<Costs> counts_;
  double energy_sum_ = 0;
};

}  // namespace

SolverType GraphGibbsSampling() {
  return DefineSolver<FactorGraph>(GibbsType("variable"), GibbsTable(), kConstruct<GraphGibbs>);
}

}  // namespace mrf
