// Simulated annealing on a grid (Kirkpatrick, Gelatt and Vecchi, 1983).
//
// Propose a new label for one pixel, and accept it with probability min(1, exp(−ΔE/T)). ΔE involves only the pixel's
// unary and its own edges. T falls by a constant factor after each iteration.

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "base/random.h"
#include "base/text.h"
#include "solvers/cooling.h"
#include "solvers/sites/energy_scales.h"
#include "solvers/sites/kernels.h"
#include "solvers/solver_type.h"

namespace mrf {
namespace {

enum class Proposals { kMixed, kUniform };

struct AnnealOptions {
  int iterations = 2000;
  Proposals proposals = Proposals::kMixed;
  double start_temperature = 0;
  double end_temperature = 0;
  double cooling = 0;
  StartingLabels start = StartingLabels::kEvidence;
};

OptionTable<AnnealOptions> Table() {
  return OptionTable<AnnealOptions>()
      .Add(&AnnealOptions::iterations,
           IterationsOption("Each iteration visits every pixel once. The cooling is spread over all of them."))
      .Add(&AnnealOptions::proposals,
           {.key = "proposals",
            .label = "Proposals",
            .help = "Uniform proposes any other label. Mixed proposes a neighbour's label half the time, which reaches "
                    "lower energies but is not symmetric, so it does not sample P.",
            .choices = {"mixed", "uniform"}})
      .Add(&AnnealOptions::start_temperature, {.key = "start-temperature",
                                               .label = "Start T",
                                               .help = "The first iteration's temperature.",
                                               .slider = {0.01, 1000},
                                               .zero_means = "auto"})
      .Add(&AnnealOptions::end_temperature,
           {.key = "end-temperature",
            .label = "End T",
            .help = "The last iteration's temperature, unless a cooling factor is set.",
            .slider = {0.01, 1000},
            .zero_means = "auto",
            .placement = Placement::kAdvanced})
      .Add(&AnnealOptions::cooling, {.key = "cooling",
                                     .label = "Cooling",
                                     .help = "T is multiplied by this factor after each iteration.",
                                     .max = 1,
                                     .zero_means = "auto",
                                     .placement = Placement::kAdvanced})
      .Add(&AnnealOptions::start, {.key = "start",
                                   .label = "Start",
                                   .help = "Each pixel starts with its cheapest label, or with a random one.",
                                   .choices = {"evidence", "random"},
                                   .placement = Placement::kAdvanced});
}

// Hot enough to move the borders between regions, and cold enough at the end that hardly any step goes uphill.
// Borrowing labels pulls neighbours together by itself, so it does best at higher temperatures.
Cooling ChooseCooling(const GridMrf& model, const AnnealOptions& options) {
  const EnergyScales scales = MeasureEnergyScales(model);
  const bool mixed = options.proposals == Proposals::kMixed;
  const double start = options.start_temperature > 0
                           ? options.start_temperature
                           : std::max((mixed ? 0.9 : 0.5) * scales.barrier, options.end_temperature);
  if (options.cooling > 0) return {start, options.cooling};
  const double end =
      options.end_temperature > 0 ? options.end_temperature : std::min((mixed ? 0.16 : 0.1) * scales.detail, start);
  return Cooling::Between(start, end, options.iterations);
}

class Annealing final : public Solver {
 public:
  Annealing(const GridPointer& model, const AnnealOptions& options, const SolverContext& context)
      : Solver(context, options.iterations),
        borrow_(options.proposals == Proposals::kMixed),
        cooling_(ChooseCooling(*model, options)),
        lattice_(std::make_shared<Lattice>(model)),
        labels_(lattice_->ToPlane(StartLabelling(*model, options.start, context))),
        best_(labels_),
        changes_(lattice_->plane_size()),
        row_changes_(size_t{2} * model->height) {
    Plan(lattice_->Sweeps());
  }

  Answer answer() const override {
    Labelling current = lattice_->ToLabelling(labels_);
    Labelling best = lattice_->ToLabelling(best_);
    if (!cursor().between_iterations() &&
        model().Evaluate(current, pool()).total() < model().Evaluate(best, pool()).total()) {
      best = current;
    }
    return {.labels = std::move(best), .current = std::move(current), .stage = "T = " + FormatNumber(temperature(), 3)};
  }

  Explanation Explain(const Probe& /*probe*/) const override {
    const SiteRun run = lattice_->Site(cursor().sweep, cursor().offset);
    std::vector<float> scratch(ScratchSize());
    std::array<std::array<float, Lattice::kSlack>, 4> out{};
    const int proposal =
        Update(run, temperature(), scratch.data(), {out[0].data(), out[1].data(), out[2].data(), out[3].data()});
    const double probability = out[2][0];
    const double draw = out[3][0];

    const Pixel pixel = run.PixelAt(run.begin);
    const int own = LabelAt(pixel);
    const double unary = model().Unary(model().Index(pixel), proposal) - model().Unary(model().Index(pixel), own);
    const double pairs = PairChange(pixel, own, proposal);
    const bool accepted = draw < probability;
    return {.title = "Proposal at " + PixelName(pixel),
            .summary = "Accept if the energy falls, else with probability exp(−ΔE/T).",
            .lines = {{.name = "proposal", .text = fmt::format("label {} → {}", own, proposal)},
                      {.name = "unary change", .text = FormatNumber(unary)},
                      {.name = "+ pair change", .text = FormatNumber(pairs)},
                      {.name = "= ΔE", .text = FormatNumber(unary + pairs), .is_result = true},
                      {.name = "T", .text = FormatNumber(temperature())},
                      {.name = "probability", .text = probability < 1e-30 ? "≈ 0" : FormatNumber(probability)},
                      {.name = "random draw", .text = FormatNumber(draw)},
                      {.name = "verdict",
                       .text = accepted ? "accept: draw < probability" : "reject: draw ≥ probability",
                       .is_result = true}},
            .from = pixel};
  }

  Explanation Inspect(Pixel pixel) const override {
    return ExplainLocalEnergy(model(), lattice_->ToLabelling(labels_), pixel);
  }
  std::optional<int64_t> StepOf(Pixel pixel) const override { return lattice_->StepOf(cursor().sweep, pixel); }
  std::unique_ptr<Solver> Clone() const override { return std::make_unique<Annealing>(*this); }
  size_t bytes() const override { return lattice_->bytes() + 3 * lattice_->plane_size() * sizeof(float); }

 private:
  const GridMrf& model() const { return lattice_->model(); }
  double temperature() const {
    return cooling_.Temperature(cursor().iteration - (finished() && cursor().step > 0 ? 1 : 0));
  }
  static double UnitAt(double temperature) { return std::ldexp(1.0, std::ilogb(temperature)); }
  size_t ScratchSize() const { return size_t{3} * lattice_->stride(); }
  int LabelAt(Pixel pixel) const { return static_cast<int>(labels_[lattice_->Offset(pixel)]); }

  int64_t Run(int64_t begin, int64_t end) override {
    const double now = temperature();
    lattice_->ForRuns(cursor().sweep, begin, end, ScratchSize(), pool(), [&](const SiteRun& run, float* scratch) {
      float* changes = &changes_[lattice_->Offset(run)];
      Update(run, now, scratch, {&labels_[lattice_->Offset(run) + run.begin], changes + run.begin});
      // Summed only once the row is complete, so that it does not matter where the run paused.
      if (run.end == lattice_->SitesIn(run.parity)) row_changes_[lattice_->HalfRow(run)] = SumInOrder(changes, run.end);
    });
    return end;
  }

  // Counting from the best labelling, not from 0, keeps a huge starting energy from swamping later changes.
  void EndIteration() override {
    const double unit = UnitAt(cooling_.Temperature(cursor().iteration - 1));
    above_best_ += unit * std::accumulate(row_changes_.begin(), row_changes_.end(), 0.0);
    if (above_best_ >= 0) return;
    above_best_ = 0;
    best_ = labels_;
  }

  static double SumInOrder(const float* values, int count) {
    std::array<float, Lattice::kSlack> sums{};
    for (int i = 0; i < count; i += Lattice::kSlack) {
      for (int lane = 0; lane < Lattice::kSlack; ++lane) sums[lane] += values[i + lane];
    }
    return std::accumulate(sums.begin(), sums.end(), 0.0);
  }

  // Returns the first site's proposal.
  int Update(const SiteRun& run, double temperature, float* scratch, const Verdicts& verdicts) const {
    const double unit = UnitAt(temperature);
    const Sites sites(*lattice_, labels_, run, unit, Hash(context().seed, cursor().iteration));
    const ptrdiff_t stride = lattice_->stride();
    auto* proposals = reinterpret_cast<int32_t*>(scratch + stride);
    auto* current = reinterpret_cast<int32_t*>(scratch + 2 * stride);
    kernels_.propose(sites, borrow_, proposals, current);
    std::visit([&](const auto& stored) { UnaryChanges(stored.data(), sites, proposals, current, unit, scratch); },
               model().unary->stored);
    for (int i = 0; model().edge_cost && i < sites.count; ++i) {
      if (scratch[i] >= kLargestLaneEnergy) continue;
      scratch[i] = ToLaneEnergy(scratch[i] + PairChange(run.PixelAt(run.begin + i), current[i], proposals[i]) / unit);
    }
    kernels_.judge(sites, proposals, scratch, static_cast<float>(unit / temperature), verdicts);
    return proposals[0];
  }

  template <class Stored>
  void UnaryChanges(const Stored* costs, const Sites& sites, const int32_t* proposals, const int32_t* current,
                    double unit, float* changes) const {
    const double factor = model().unary_weight / unit;
    const ptrdiff_t labels = sites.labels;
    costs += sites.first_pixel * labels;
    for (int i = 0; i < sites.count; ++i, costs += 2 * labels) {
      const double change = Array::Widen(costs[proposals[i]]) - costs[current[i]];
      // No fall in the prior may pay for a forbidden label.
      changes[i] = change == kInfinity ? std::numeric_limits<float>::infinity() : ToLaneEnergy(factor * change);
    }
  }

  double PairChange(Pixel pixel, int own, int proposal) const {
    double change = 0;
    for (int direction = 0; direction < model().neighbours; ++direction) {
      if (!model().HasEdge(pixel, direction)) continue;
      const int other = LabelAt(Neighbour(pixel, direction));
      const double before = model().Pair(pixel, direction, own, other);
      const double after = model().Pair(pixel, direction, proposal, other);
      if (after == kInfinity && before < kInfinity) return kInfinity;
      if (after != before) change += after - before;
    }
    return change;
  }

  bool borrow_;
  Cooling cooling_;
  SiteKernels kernels_ = GetSiteKernels();
  std::shared_ptr<const Lattice> lattice_;
  std::vector<float> labels_;
  std::vector<float> best_;     // the best labelling that an iteration has ended on
  std::vector<float> changes_;  // each site's accepted ΔE in this iteration
  std::vector<double> row_changes_;
  double above_best_ = 0;
};

}  // namespace

SolverType GridAnnealing() {
  return DefineSolver<GridMrf>(
      {.name = "anneal",
       .title = "Simulated annealing",
       .summary = "Changes one pixel at a time, and goes uphill less and less often as the temperature falls.",
       .step_name = "proposal"},
      Table(), kConstruct<Annealing>);
}

}  // namespace mrf
