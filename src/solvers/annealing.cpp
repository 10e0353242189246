// Simulated annealing on a grid (Kirkpatrick, Gelatt and Vecchi, 1983).
//
// Propose a new label for one pixel, and accept it with probability min(1, exp(−ΔE/T)). ΔE involves only the pixel's
// unary and its own edges. T falls by a constant factor after each iteration.

#include <fmt/format.h>

#include "base/text.h"
#include "solvers/cooling.h"
#include "solvers/sites/energy_scales.h"
#include "solvers/sites/label_planes.h"
#include "solvers/sites/site_solver.h"
#include "solvers/solver_type.h"

namespace mrf {
namespace {

enum class Proposals { kMixed, kUniform };

struct AnnealOptions : CoolingOptions {
  Proposals proposals = Proposals::kMixed;
};

OptionTable<AnnealOptions> Table() {
  OptionTable<AnnealOptions> table;
  return AddCoolingOptions(table).Add(
      &AnnealOptions::proposals,
      {.key = "proposals",
       .label = "Proposals",
       .help =
           "Uniform proposes any other label. Mixed proposes a neighbour's label half the time, which reaches lower "
           "energies but is not symmetric, so it does not sample P. With two labels they are the same.",
       .choices = {"mixed", "uniform"}});
}

// Hot enough to move the borders between regions, and cold enough at the end that hardly any step goes uphill.
// Borrowing labels pulls neighbours together by itself, so it does best at higher temperatures.
Cooling ChooseCooling(const GridMrf& model, const AnnealOptions& options) {
  const EnergyScales scales = MeasureEnergyScales(model);
  const bool mixed = options.proposals == Proposals::kMixed && model.labels > 2;
  return options.Schedule((mixed ? 0.9 : 0.5) * scales.barrier, (mixed ? 0.16 : 0.1) * scales.detail);
}

class Annealing final : public SiteSolver {
 public:
  Annealing(const GridPointer& model, const AnnealOptions& options, const SolverContext& context)
      : SiteSolver(model, options.start, context, options.iterations),
        borrow_(options.proposals == Proposals::kMixed && model->labels > 2),
        cooling_(ChooseCooling(*model, options)),
        temperature_(cooling_.Temperature(0)),
        unit_(UnitNear(temperature_)),
        best_(plane()) {
    if (model->labels == 2 && !model->edge_cost)
      binary_unary_ = std::make_shared<LabelPlanes>(LabelPlanes::Unary(lattice(), unit_, pool()));
  }

  Answer answer() const override {
    Labelling current = Current();
    Labelling best = lattice().ToLabelling(best_);
    if (!cursor().between_iterations() &&
        model().Evaluate(current, pool()).total() < model().Evaluate(best, pool()).total())
      best = current;
    return {.labels = std::move(best), .current = std::move(current), .stage = "T = " + FormatNumber(temperature_, 3)};
  }

  Explanation Explain(const Probe& /*probe*/) const override {
    const Preview step = PreviewStep();
    const int own = LabelAt(step.pixel);
    const int proposal = binary_unary_ ? 1 - own : std::bit_cast<int32_t>(step.scratch[lattice().stride()]);
    const int index = model().Index(step.pixel);
    const double unary = model().Unary(index, proposal) - model().Unary(index, own);
    const double pairs = PairChange(step.pixel, own, proposal);
    Explanation explanation = ExplainMetropolis(unary + pairs, temperature_, step.probability, step.draw);
    explanation.title = "Proposal at " + PixelName(step.pixel);
    explanation.from = step.pixel;
    explanation.lines.insert(explanation.lines.begin(), {{"proposal", fmt::format("label {} → {}", own, proposal)},
                                                         {"unary change", FormatNumber(unary)},
                                                         {"+ pair change", FormatNumber(pairs)}});
    return explanation;
  }

  std::unique_ptr<Solver> Clone() const override { return std::make_unique<Annealing>(*this); }
  size_t bytes() const override { return SiteSolver::bytes() + best_.size() * sizeof(float); }

 private:
  // The changes that do not come from the prior, the proposals, and the present labels.
  size_t scratch_size() const override { return size_t{3} * lattice().stride(); }

  // Counting from the best labelling, not from 0, keeps a huge starting energy from swamping later changes.
  void EndIteration() override {
    above_best_ += unit_ * IterationChange();
    temperature_ = cooling_.Temperature(cursor().iteration);
    if (above_best_ >= 0) return;
    above_best_ = 0;
    best_ = plane();
  }

  void Update(const SiteRun& run, float* scratch, const Verdicts& verdicts) const override {
    const Sites sites = SitesOf(run, unit_);
    const ptrdiff_t stride = lattice().stride();
    const float coldness = ToLaneEnergy(unit_ / temperature_);
    if (binary_unary_)
      return kernels().flip(sites, binary_unary_->At(lattice().Offset(run) + run.begin), stride, coldness, verdicts);
    auto* proposals = reinterpret_cast<int32_t*>(scratch + stride);
    auto* current = reinterpret_cast<int32_t*>(scratch + 2 * stride);
    kernels().propose(sites, borrow_, proposals, current);
    std::visit(
        [&](const auto& stored) {
          UnaryChanges(stored.data(), sites, proposals, current, model().unary_weight / unit_, scratch);
        },
        model().unary->stored);
    for (int i = 0; model().edge_cost && i < sites.count; ++i) {
      scratch[i] += ToLaneRise(PairChange(run.PixelAt(run.begin + i), current[i], proposals[i]), 1 / unit_);
    }
    kernels().judge(sites, proposals, scratch, coldness, verdicts);
  }

  // SIMD has no gather that every target shares, so the costs are fetched one by one.
  template <class Stored>
  static void UnaryChanges(const Stored* costs, const Sites& sites, const int32_t* proposals, const int32_t* current,
                           double factor, float* changes) {
    const ptrdiff_t stride = 2 * sites.labels;
    const int count = sites.count;
    costs += static_cast<size_t>(sites.first_pixel) * sites.labels;
    if constexpr (std::is_integral_v<Stored>) {
      // Whole numbers can be fetched first and then converted on all lanes.
      auto* differences = reinterpret_cast<int32_t*>(changes);
      constexpr int32_t kForbidden = std::numeric_limits<int32_t>::max();
      for (int i = 0; i < count; ++i, costs += stride) {
        differences[i] =
            costs[proposals[i]] == Array::kForbidden ? kForbidden : costs[proposals[i]] - costs[current[i]];
      }
      const float scale = ToLaneEnergy(factor);
      for (int i = 0; i < count; ++i) {
        const float change = static_cast<float>(differences[i]) * scale;
        differences[i] =
            std::bit_cast<int32_t>(differences[i] == kForbidden ? std::numeric_limits<float>::infinity() : change);
      }
    } else {
      for (int i = 0; i < count; ++i, costs += stride)
        changes[i] = ToLaneRise(static_cast<double>(costs[proposals[i]]) - costs[current[i]], factor);
    }
  }

  bool borrow_;
  Cooling cooling_;
  double temperature_;
  double unit_;
  std::shared_ptr<const LabelPlanes> binary_unary_;
  std::vector<float> best_;  // the best labelling that an iteration has ended on
  double above_best_ = 0;
};

}  // namespace

SolverType GridAnnealing() { return DefineSolver<GridMrf>(AnnealingType(), Table(), kConstruct<Annealing>); }

}  // namespace mrf
