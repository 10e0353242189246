// α-expansion (Boykov, Veksler and Zabih, 2001).
//
// x ← argmin E(x′) over all x′ with x′ᵢ ∈ {xᵢ, α}, for each label α in turn. The choice is submodular, and so one
// minimum cut, if V(a,b) + V(α,α) ≤ V(a,α) + V(α,b), as in any metric.

#include <fmt/format.h>

#include "solvers/cuts/cuts.h"
#include "solvers/cuts/move_solver.h"
#include "solvers/solver_type.h"

namespace mrf {
namespace {

struct ExpansionOptions {
  int iterations = 100;
};

class Expansion final : public MoveSolver {
 public:
  Expansion(const GridPointer& model, Labelling start, int iterations, const SolverContext& context)
      : MoveSolver(model, std::move(start), {"every label", model->labels}, iterations, context) {}

  std::unique_ptr<Solver> Clone() const override { return std::make_unique<Expansion>(*this); }

 private:
  Move MoveAt(int64_t step) const override { return Move::Expand(static_cast<int>(step)); }
  std::string Name(const Move& move) const override { return fmt::format("expand {}", move.to); }
  std::string Summary(const Move& move) const override {
    return fmt::format("Each pixel keeps its label or takes label {}. A minimum cut finds the best joint choice.",
                       move.to);
  }
};

std::string Objection(const Model& any) {
  const GridMrf& model = *ModelAs<GridMrf>(any);
  if (IsMetric(model)) return "";
  const std::string need = "expansion needs a metric, and ";
  if (!IsSemiMetric(model)) return need + WhyNotSemiMetric(model);
  if (model.edge_cost) return need + "these edge costs break the triangle inequality; use swap or trws";
  return fmt::format("{}a {}quadratic prior is not one; use swap or trws", need,
                     model.prior.truncation < kInfinity ? "truncated " : "");
}

}  // namespace

std::unique_ptr<Solver> MakeExpansion(const GridPointer& model, Labelling start, int iterations,
                                      const SolverContext& context) {
  return std::make_unique<Expansion>(model, std::move(start), iterations, context);
}

SolverType GridExpansion() {
  return DefineSolver<GridMrf>(
      {.name = "expansion",
       .title = "Expansion moves",
       .summary = "Lets one label at a time take over any set of pixels, and finds the best set with a graph cut.",
       .step_name = "move",
       .objection = Objection},
      OptionTable<ExpansionOptions>().Add(
          &ExpansionOptions::iterations,
          IterationsOption("Each iteration expands every label once. The run stops sooner if one changes nothing.")),
      [](const GridPointer& model, const ExpansionOptions& options, const SolverContext& context) {
        return MakeExpansion(model, model->Evidence(*context.pool), options.iterations, context);
      });
}

}  // namespace mrf
