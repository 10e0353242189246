// Simulated annealing on a table model: propose another label for one variable, and accept it with probability
// min(1, exp(−ΔE/T)).

#include "base/text.h"
#include "solvers/cooling.h"
#include "solvers/graphs/walker.h"
#include "solvers/solver_type.h"

namespace mrf {
namespace {

// From the size of a typical table's steepest step down to a small part of its gentlest.
Cooling ChooseCooling(const FactorGraph& graph, const CoolingOptions& options) {
  std::vector<double> steepest;
  std::vector<double> gentlest;
  for (const Factor& factor : graph.factors) {
    Costs rises;
    const double least = std::ranges::min(factor.energies);
    for (const double energy : factor.energies) {
      if (energy > least && energy < kInfinity) rises.push_back(energy - least);
    }
    if (rises.empty()) continue;
    steepest.push_back(std::ranges::max(rises));
    gentlest.push_back(std::ranges::min(rises));
  }
  if (steepest.empty()) return options.Schedule(1, 1);
  std::ranges::sort(steepest);
  std::ranges::sort(gentlest);
  return options.Schedule(steepest[steepest.size() * 3 / 4], 0.05 * gentlest[gentlest.size() / 4]);
}

class GraphAnnealing final : public Walker {
 public:
  GraphAnnealing(const GraphPointer& model, const CoolingOptions& options, const SolverContext& context)
      : Walker(model, options.start, context, options.iterations),
        cooling_(ChooseCooling(*model, options)),
        best_(state()) {}

  Answer answer() const override {
    return {.labels = best_, .current = state(), .stage = "T = " + FormatNumber(temperature(), 3)};
  }

  Explanation Explain(const Probe& /*probe*/) const override {
    const int variable = NextVariable();
    const Costs energies = ExplainLocal("", "").lines.back().values;
    const int own = state()[variable];
    const int proposal = Proposal(variable);
    const double change = energies[proposal] == energies[own] ? 0 : energies[proposal] - energies[own];
    Explanation explanation =
        ExplainMetropolis(change, temperature(), Acceptance(variable, LocalEnergies(variable)), Random(variable, 1));
    explanation.title = "Proposal for " + graph().Name(variable);
    explanation.variable = variable;
    explanation.lines.insert(explanation.lines.begin(), {{"proposal", fmt::format("label {} → {}", own, proposal)},
                                                         {"local energy", "", energies, proposal}});
    return explanation;
  }
  std::unique_ptr<Solver> Clone() const override { return std::make_unique<GraphAnnealing>(*this); }

 private:
  double temperature() const { return cooling_.Temperature(cursor().iteration); }

  int Proposal(int variable) const {
    const int labels = graph().Labels(variable);
    return (state()[variable] + 1 + static_cast<int>(Random(variable, 0) * (labels - 1))) % labels;
  }
  double Acceptance(int variable, const Costs& energies) const {
    return std::min(1.0, Exp((energies[state()[variable]] - energies[Proposal(variable)]) / temperature()));
  }
  int Choose(int variable, const Costs& energies) const override {
    return Random(variable, 1) < Acceptance(variable, energies) ? Proposal(variable) : state()[variable];
  }

  // Copying a large state at every new best would make an iteration quadratic, so it is then done once an iteration.
  void Moved(double change) override {
    constexpr size_t kSmallState = 256;
    above_best_ += change;
    if (state().size() <= kSmallState) EndIteration();
  }
  void EndIteration() override {
    if (above_best_ >= 0) return;
    above_best_ = 0;
    best_ = state();
  }

  Cooling cooling_;
  Labelling best_;
  double above_best_ = 0;
};

}  // namespace

SolverType GraphSimulatedAnnealing() {
  OptionTable<CoolingOptions> table;
  return DefineSolver<FactorGraph>(AnnealingType(), AddCoolingOptions(table), kConstruct<GraphAnnealing>);
}

}  // namespace mrf
