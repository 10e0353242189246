// Mean field on a table model. Each variable in turn takes qᵢ(a) ∝ exp(−mean energy of a / T), where the mean is over
// the other variables' q. That never raises the free energy F = ⟨E⟩ − T·entropy, and −F/T is a lower bound on ln Z.

#include <cmath>
#include <utility>

#include "solvers/graphs/reduced_graph.h"
#include "solvers/site_options.h"
#include "solvers/solver_type.h"

namespace mrf {
namespace {

class GraphMeanField final : public Solver {
 public:
  GraphMeanField(const GraphPointer& model, const MeanFieldOptions& options, const SolverContext& context)
      : Solver(context, options.iterations), graph_(std::make_shared<ReducedGraph>(model, kHardness)) {
    for (const Costs& unary : graph_->unary) beliefs_.push_back(Boltzmann(unary, model->temperature));
    Plan({{"every variable", model->size()}});
  }

  Answer answer() const override {
    Answer answer{.log_z = -FreeEnergy() / temperature(), .marginals = beliefs_};
    if (cursor().iteration > 0) answer.residual = last_residual_;
    for (const Costs& belief : beliefs_)
      answer.labels.push_back(static_cast<Label>(std::ranges::max_element(belief) - belief.begin()));
    return answer;
  }

  Explanation Explain(const Probe& /*probe*/) const override {
    const auto variable = static_cast<int>(cursor().offset);
    std::vector<Line> lines = graph_->LocalLines(variable, [this](Link link) { return Mean(link); }, "mean energy");
    lines.push_back(BoltzmannLine("new q", lines.back().values, temperature()));
    return {.title = "Update " + graph_->Name(variable),
            .summary = "Average each table over the other variables' q. Then q follows exp(−mean energy / T).",
            .lines = std::move(lines),
            .variable = variable};
  }
  std::unique_ptr<Solver> Clone() const override { return std::make_unique<GraphMeanField>(*this); }
  size_t bytes() const override { return sizeof(*this) + beliefs_.size() * 100; }

 private:
  // While every label has some chance of breaking a hard constraint, the least likely to must win.
  static constexpr double kHardness = 1e4;
  double temperature() const { return graph_->model->temperature; }

  Costs Mean(Link link) const { return Mean(link, graph_->couplings[link.coupling].energies); }
  Costs Mean(Link link, const Costs& energies) const {
    const Coupling& coupling = graph_->couplings[link.coupling];
    Costs mean(graph_->Labels(graph_->VariableOf(link)));
    graph_->ForEntries(coupling, [&](size_t entry, const std::vector<int>& labels) {
      double weight = 1;
      for (int slot = 0; slot < std::ssize(labels); ++slot)
        weight *= slot == link.slot ? 1 : beliefs_[coupling.scope[slot]][labels[slot]];
      if (weight > 0) mean[labels[link.slot]] += weight * energies[entry];
    });
    return mean;
  }

  // On the true energies, so it is infinite if q gives a forbidden state any chance.
  double FreeEnergy() const {
    double sum = graph_->constant;
    const auto add = [&](int variable, const auto& term) {
      for (size_t label = 0; label < beliefs_[variable].size(); ++label) {
        if (beliefs_[variable][label] > 0) sum += beliefs_[variable][label] * term(label);
      }
    };
    for (int variable = 0; variable < graph_->size(); ++variable) {
      add(variable, [&](size_t label) {
        return graph_->unary[variable][label] + temperature() * Log(beliefs_[variable][label]);
      });
    }
    for (int index = 0; index < std::ssize(graph_->couplings); ++index) {
      const Costs mean = Mean({index, 0}, graph_->model->factors[graph_->couplings[index].factor].energies);
      add(graph_->VariableOf({index, 0}), [&](size_t label) { return mean[label]; });
    }
    return sum;
  }

  int64_t Run(int64_t begin, int64_t end) override {
    for (auto variable = static_cast<int>(begin); variable < end; ++variable) {
      Costs belief = Boltzmann(graph_->LocalSum(variable, [this](Link link) { return Mean(link); }), temperature());
      for (size_t label = 0; label < belief.size(); ++label)
        residual_ = std::max(residual_, std::abs(belief[label] - beliefs_[variable][label]));
      beliefs_[variable] = std::move(belief);
    }
    return end;
  }

  void EndIteration() override {
    last_residual_ = std::exchange(residual_, 0);
    if (last_residual_ < 1e-10) Finish("converged");
  }

  std::shared_ptr<const ReducedGraph> graph_;
  std::vector<Costs> beliefs_;
  double residual_ = 0;
  double last_residual_ = 0;
};

}  // namespace

SolverType GraphMeanFieldType() {
  return DefineSolver<FactorGraph>(MeanFieldType("variable"), MeanFieldTable(), kConstruct<GraphMeanField>);
}

}  // namespace mrf
