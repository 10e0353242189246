// The exact minimum of a binary submodular energy, by one minimum cut (Greig, Porteous and Seheult, 1989).
//
// If V(0,0) + V(1,1) ≤ V(0,1) + V(1,0) on every edge, then E(x) = constant + Σᵢ uᵢ·xᵢ + Σᵢⱼ cᵢⱼ·xᵢ·(1 − xⱼ) with every
// cᵢⱼ ≥ 0. That is the capacity of the cut that puts the pixels with xᵢ = 1 on the source side.

#include <fmt/format.h>

#include "solvers/cuts/cuts.h"
#include "solvers/cuts/move_solver.h"
#include "solvers/solver_type.h"

namespace mrf {
namespace {

struct CutOptions {
  int iterations = 1;
};

class Cut final : public MoveSolver {
 public:
  Cut(const GridPointer& model, const CutOptions& options, const SolverContext& context)
      : MoveSolver(model, model->Evidence(*context.pool), {"cut", 1}, options.iterations, context) {}

  std::unique_ptr<Solver> Clone() const override { return std::make_unique<Cut>(*this); }

 private:
  Move MoveAt(int64_t /*step*/) const override { return Move::Swap(0, 1); }
  std::string Name(const Move& /*move*/) const override { return "minimum cut"; }
  std::string Summary(const Move& /*move*/) const override {
    return "Every pixel takes label 0 or 1. A cut of the graph costs the energy of its labelling, so the minimum cut "
           "is the optimum.";
  }
  bool is_exact() const override { return true; }
};

std::string Objection(const Model& any) {
  const GridMrf& model = *ModelAs<GridMrf>(any);
  if (model.labels > 2) {
    const bool fits_expansion = !model.edge_cost && IsMetric(model);
    return fmt::format("cut needs two labels, and this model has {}; use {}trws", model.labels,
                       fits_expansion ? "expansion or " : "");
  }
  return IsBinarySubmodular(model) ? "" : "cut needs a submodular energy, and " + WhyNotSemiMetric(model);
}

}  // namespace

std::unique_ptr<Solver> MakeCut(const GridPointer& model, const SolverContext& context) {
  return std::make_unique<Cut>(model, CutOptions{}, context);
}

SolverType GridCut() {
  return DefineSolver<GridMrf>({.name = "cut",
                                .title = "Graph cut",
                                .summary = "Finds the exact optimum of a two-label model with one minimum cut.",
                                .step_name = "cut",
                                .objection = Objection},
                               OptionTable<CutOptions>().Add(&CutOptions::iterations, SingleIterationOption()),
                               kConstruct<Cut>);
}

}  // namespace mrf
