// Gibbs sampling (Geman and Geman, 1984): each pixel in turn draws its label from
//
//   P(xᵢ | neighbours) ∝ exp(−[unaryᵢ(xᵢ) + Σⱼ pair(xᵢ, xⱼ)] / T).
//
// After the burn-in, how often a pixel has had each label estimates its marginal. The answer is each pixel's most
// frequent.

#include <numeric>

#include "base/text.h"
#include "solvers/sites/conditional_solver.h"
#include "solvers/solver_type.h"

namespace mrf {
namespace {

class Gibbs final : public ConditionalSolver {
 public:
  Gibbs(const GridPointer& model, const GibbsOptions& options, const SolverContext& context)
      : ConditionalSolver(model, UnitNear(model->temperature), options.start, context, options.iterations),
        burn_in_(options.BurnIn()),
        counts_(static_cast<size_t>(model->pixels()) * model->labels) {}

  Answer answer() const override {
    if (Samples() == 0) return {.labels = Current(), .stage = burn_in_ > 0 ? "burn-in" : ""};
    Answer answer{
        .labels = Labelling(model().pixels()), .current = Current(), .stage = "sample " + FormatCount(Samples())};
    model().ForRows(pool(), [&](int begin, int end) {
      for (int pixel = begin * model().width; pixel < end * model().width; ++pixel) {
        const uint32_t* counts = CountsOf(pixel);
        answer.labels[pixel] = static_cast<Label>(std::max_element(counts, counts + model().labels) - counts);
      }
    });
    answer.mean_energy = energy_sum_ / Samples();
    return answer;
  }

  Marginals marginals() const override {
    Marginals marginals(Samples() == 0 ? 0 : counts_.size());
    for (size_t first = 0; first < marginals.size(); first += model().labels)
      Frequencies(&counts_[first], &marginals[first]);
    return marginals;
  }

  Explanation Explain(const Probe& /*probe*/) const override {
    const Preview step = PreviewStep();
    Explanation explanation = SiteSolver::Inspect(step.pixel);
    explanation.title = "Draw a label for " + PixelName(step.pixel);
    ExplainDraw(model().temperature, step.draw, LabelAt(step.pixel), step.label, explanation);
    return explanation;
  }

  Explanation Inspect(Pixel pixel) const override {
    Explanation explanation = SiteSolver::Inspect(pixel);
    if (Samples() == 0) return explanation;
    Marginals marginal(model().labels);
    Frequencies(CountsOf(model().Index(pixel)), marginal.data());
    explanation.lines.push_back({"frequency", "", {marginal.begin(), marginal.end()}, LabelAt(pixel), true, true});
    return explanation;
  }
  std::unique_ptr<Solver> Clone() const override { return std::make_unique<Gibbs>(*this); }
  size_t bytes() const override { return ConditionalSolver::bytes() + counts_.size() * sizeof(uint32_t); }

 private:
  int Samples() const { return std::max(0, cursor().iteration - burn_in_); }
  const uint32_t* CountsOf(int pixel) const { return &counts_[static_cast<size_t>(pixel) * model().labels]; }

  // Within an iteration, some pixels have one sample more than others.
  void Frequencies(const uint32_t* counts, float* out) const {
    const auto total = static_cast<float>(std::accumulate(counts, counts + model().labels, uint32_t{0}));
    for (int label = 0; label < model().labels; ++label) out[label] = static_cast<float>(counts[label]) / total;
  }

  void Update(const SiteRun& run, float* scratch, const Verdicts& verdicts) const override {
    Choose(run, static_cast<float>(unit() / model().temperature), scratch, verdicts);
  }

  void Updated(const SiteRun& run) override {
    if (cursor().iteration < burn_in_) return;
    const float* labels = &plane()[lattice().Offset(run)];
    const ptrdiff_t stride = 2 * model().labels;
    uint32_t* counts = &counts_[static_cast<size_t>(model().Index(run.PixelAt(0))) * model().labels];
    for (int i = run.begin; i < run.end; ++i) ++counts[i * stride + WholeNumber(labels[i])];
  }

  // The energy is followed by its changes, and evaluated afresh now and then so that rounding cannot build up.
  void EndIteration() override {
    constexpr int kIterationsBetweenEvaluations = 64;
    if (Samples() == 0) return;
    const bool is_due = Samples() % kIterationsBetweenEvaluations == 1 || energy_ == kInfinity;
    energy_ = is_due ? model().Evaluate(Current(), pool()).total() : energy_ + unit() * IterationChange();
    energy_sum_ += energy_;
  }

  int burn_in_;
  std::vector<uint32_t> counts_;  // [pixel][label]
  double energy_ = 0;
  double energy_sum_ = 0;
};

}  // namespace

SolverType GridGibbs() { return DefineSolver<GridMrf>(GibbsType("pixel"), GibbsTable(), kConstruct<Gibbs>); }

}  // namespace mrf
