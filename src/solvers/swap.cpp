// αβ-swap (Boykov, Veksler and Zabih, 2001).
//
// x ← argmin E(x′) over all x′ that differ from x only by trading α and β, for each pair of labels in turn. The choice
// is submodular, and so one minimum cut, if V(α,α) + V(β,β) ≤ V(α,β) + V(β,α), as in any semi-metric.

#include <fmt/format.h>

#include "solvers/cuts/cuts.h"
#include "solvers/cuts/move_solver.h"
#include "solvers/solver_type.h"

namespace mrf {
namespace {

struct SwapOptions {
  int iterations = 100;
};

class Swap final : public MoveSolver {
 public:
  Swap(const GridPointer& model, const SwapOptions& options, const SolverContext& context)
      : MoveSolver(model, model->Evidence(*context.pool), {"every pair", model->labels * (model->labels - 1) / 2},
                   options.iterations, context) {}

  std::unique_ptr<Solver> Clone() const override { return std::make_unique<Swap>(*this); }

 private:
  // (0, 1), (0, 2), …, (1, 2), …
  Move MoveAt(int64_t step) const override {
    int first = 0;
    for (; step >= model().labels - 1 - first; ++first) step -= model().labels - 1 - first;
    return Move::Swap(first, first + 1 + static_cast<int>(step));
  }
  std::string Name(const Move& move) const override { return fmt::format("swap {} and {}", move.from, move.to); }
  std::string Summary(const Move& move) const override {
    return fmt::format("Each pixel with label {} or {} takes either one. A minimum cut finds the best joint choice.",
                       move.from, move.to);
  }
};

std::string Objection(const Model& any) {
  const GridMrf& model = *ModelAs<GridMrf>(any);
  return IsSemiMetric(model) ? "" : "swap needs a semi-metric, and " + WhyNotSemiMetric(model);
}

}  // namespace

SolverType GridSwap() {
  return DefineSolver<GridMrf>(
      {.name = "swap",
       .title = "Swap moves",
       .summary = "Lets two labels at a time trade any of their pixels, and finds the best trade with a graph cut.",
       .step_name = "move",
       .objection = Objection},
      OptionTable<SwapOptions>().Add(
          &SwapOptions::iterations,
          IterationsOption("Each iteration tries every pair of labels. The run stops sooner if one changes nothing.")),
      kConstruct<Swap>);
}

}  // namespace mrf
