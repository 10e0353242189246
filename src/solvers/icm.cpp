// Iterated conditional modes (Besag, 1986): each pixel in turn takes its cheapest label, given its neighbours'. It is
// gradient descent for labels, and stops in the nearest local minimum.

#include "base/text.h"
#include "solvers/sites/conditional_solver.h"
#include "solvers/sites/energy_scales.h"
#include "solvers/solver_type.h"

namespace mrf {
namespace {

class Icm final : public ConditionalSolver {
 public:
  Icm(const GridPointer& model, const SiteOptions& options, const SolverContext& context)
      : ConditionalSolver(model, UnitNear(MeasureEnergyScales(*model).detail), options.start, context,
                          options.iterations) {}

  Answer answer() const override { return {.labels = Current()}; }

  Explanation Explain(const Probe& /*probe*/) const override {
    const Preview step = PreviewStep();
    const int own = LabelAt(step.pixel);
    Explanation explanation = Inspect(step.pixel);
    const std::vector<double> energies = explanation.lines.back().values;
    for (Line& line : explanation.lines) line.marked = step.label;
    explanation.title = "Best label for " + PixelName(step.pixel);
    explanation.summary = "Take the label of least local energy, with the neighbours held still.";
    explanation.lines.push_back(ChangeLine(own, step.label));
    explanation.lines.push_back({.name = "ΔE",
                                 .text = FormatNumber(step.label == own ? 0 : energies[step.label] - energies[own]),
                                 .is_result = true});
    return explanation;
  }
  std::unique_ptr<Solver> Clone() const override { return std::make_unique<Icm>(*this); }

 private:
  size_t scratch_size() const override { return ConditionalSolver::scratch_size() + lattice().stride(); }

  // The lanes suggest, and the true costs decide, so that rounding can never raise the energy.
  void Update(const SiteRun& run, float* scratch, const Verdicts& verdicts) const override {
    float* suggested = scratch + ConditionalSolver::scratch_size();
    Choose(run, std::numeric_limits<float>::infinity(), scratch, {suggested, verdicts.changes});
    for (int i = 0; i < run.end - run.begin; ++i) {
      const Pixel pixel = run.PixelAt(run.begin + i);
      const int own = LabelAt(pixel);
      const auto label = static_cast<int>(suggested[i]);
      const int index = model().Index(pixel);
      const bool lowers =
          label != own && model().Unary(index, label) - model().Unary(index, own) + PairChange(pixel, own, label) < 0;
      verdicts.labels[i] = static_cast<float>(lowers ? label : own);
      verdicts.changes[i] = lowers ? -1 : 0;
    }
  }

  void EndIteration() override {
    if (IterationChange() == 0) Finish("converged");
  }
};

}  // namespace

SolverType GridIcm() { return DefineSolver<GridMrf>(IcmType("pixel"), IcmTable(), kConstruct<Icm>); }

}  // namespace mrf
