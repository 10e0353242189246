// Mean field: the product of independent distributions qᵢ that is closest to P. Each pixel in turn takes
//
//   qᵢ(a) ∝ exp(−[unaryᵢ(a) + Σⱼ Σ_b qⱼ(b)·pair(a, b)] / T),
//
// which never raises the free energy. The answer is each pixel's most probable label.

#include "solvers/sites/kernels.h"
#include "solvers/sites/label_planes.h"
#include "solvers/solver_type.h"

namespace mrf {
namespace {

constexpr float kSettled = 1e-5F;

class MeanField final : public Solver {
 public:
  MeanField(const GridPointer& model, const MeanFieldOptions& options, const SolverContext& context)
      : Solver(context, options.iterations),
        unit_(UnitNear(model->temperature)),
        lattice_(std::make_shared<Lattice>(model)),
        unary_(std::make_shared<LabelPlanes>(LabelPlanes::Unary(*lattice_, unit_, pool()))),
        beliefs_(*lattice_),
        row_moves_(size_t{2} * model->height) {
    Plan(lattice_->Sweeps());
    // It starts from the evidence alone: an update that hears nothing from the neighbours.
    const LabelPlanes silence(*lattice_);
    for (int sweep = 0; sweep < std::ssize(sweeps()); ++sweep) UpdateSites(silence, sweep, 0, lattice_->SitesOf(sweep));
    std::ranges::fill(row_moves_, 0);
  }

  Answer answer() const override {
    Answer answer{.labels = Labelling(model().pixels()), .stage = cursor().step == 0 ? "the evidence alone" : ""};
    ForPixels([&](int index, const float* belief) {
      Label& best = answer.labels[index];
      for (int label = 1; label < model().labels; ++label) {
        if (belief[label * beliefs_.stride()] > belief[best * beliefs_.stride()]) best = static_cast<Label>(label);
      }
    });
    return answer;
  }

  Marginals marginals() const override {
    Marginals marginals(static_cast<size_t>(model().pixels()) * model().labels);
    ForPixels([&](size_t index, const float* belief) {
      for (int label = 0; label < model().labels; ++label)
        marginals[index * model().labels + label] = belief[label * beliefs_.stride()];
    });
    return marginals;
  }

  Explanation Explain(const Probe& /*probe*/) const override {
    const SiteRun run = lattice_->Site(cursor().sweep, cursor().offset);
    const Pixel pixel = run.PixelAt(run.begin);
    Explanation explanation = Inspect(pixel);
    explanation.lines.pop_back();
    explanation.lines.push_back(BoltzmannLine("new q", explanation.lines.back().values, model().temperature));
    explanation.title = "Update " + PixelName(pixel);
    explanation.summary = "Average the pair costs over each neighbour's q. Then q follows exp(−mean energy / T).";
    return explanation;
  }

  Explanation Inspect(Pixel pixel) const override {
    const std::vector<double> unary = UnaryCosts(model(), pixel);
    const std::vector<double> pairs = MeanPairCosts(beliefs_, pixel);
    std::vector<double> sum(model().labels);
    std::vector<double> belief(model().labels);
    for (int label = 0; label < model().labels; ++label) {
      sum[label] = unary[label] + pairs[label];
      belief[label] = beliefs_.At(lattice_->Offset(pixel))[label * beliefs_.stride()];
    }
    const int best = Cheapest(sum);
    return {.title = "Pixel " + PixelName(pixel),
            .lines = {{"unary", "", unary, best},
                      {"+ mean pairs", "", pairs, best},
                      {"= mean energy", "", sum, best, true},
                      {"q", "", belief, best, true, true}},
            .from = pixel};
  }

  std::optional<int64_t> StepOf(Pixel pixel) const override { return lattice_->StepOf(cursor().sweep, pixel); }
  std::unique_ptr<Solver> Clone() const override { return std::make_unique<MeanField>(*this); }
  size_t bytes() const override { return lattice_->bytes() + 2 * beliefs_.bytes(); }

 private:
  const GridMrf& model() const { return lattice_->model(); }

  template <class Visit>
  void ForPixels(const Visit& visit) const {
    model().ForRows(pool(), [&](int begin, int end) {
      for (int y = begin; y < end; ++y) {
        for (int x = 0; x < model().width; ++x)
          visit(model().Index({x, y}), beliefs_.At(lattice_->Offset(Pixel{x, y})));
      }
    });
  }

  std::vector<double> MeanPairCosts(const LabelPlanes& beliefs, Pixel pixel) const {
    std::vector<double> costs(model().labels);
    for (int direction = 0; direction < model().neighbours; ++direction) {
      if (!model().HasEdge(pixel, direction)) continue;
      const float* belief = beliefs.At(lattice_->Offset(Neighbour(pixel, direction)));
      for (int b = 0; b < model().labels; ++b) {
        const double share = belief[b * beliefs.stride()];
        for (int a = 0; a < model().labels && share > 0; ++a) costs[a] += share * model().Pair(pixel, direction, a, b);
      }
    }
    return costs;
  }

  void UpdateSites(const LabelPlanes& heard, int sweep, int64_t begin, int64_t end) {
    const int labels = model().labels;
    const ptrdiff_t stride = beliefs_.stride();
    const size_t kernel_scratch = static_cast<size_t>(2) * Lattice::kSlack * labels;
    lattice_->ForRuns(
        sweep, begin, end, kernel_scratch + (model().edge_cost ? labels * stride : 0), pool(),
        [&](const SiteRun& run, float* scratch) {
          Sites sites(*lattice_, run, unit_);
          for (int direction = 0; direction < sites.neighbours; ++direction) {
            sites.others[direction] = heard.At(lattice_->NeighbourOffset(run, direction) + run.begin);
          }
          const float* costs = unary_->At(lattice_->Offset(run) + run.begin);
          if (model().edge_cost) {
            float* sums = scratch + kernel_scratch;
            for (int i = 0; i < sites.count; ++i) {
              const std::vector<double> pairs = MeanPairCosts(heard, run.PixelAt(run.begin + i));
              for (int label = 0; label < labels; ++label)
                sums[label * stride + i] = costs[label * stride + i] + ToLaneEnergy(pairs[label] / unit_);
            }
            costs = sums;
          }
          float& moved = row_moves_[lattice_->HalfRow(run)];
          moved =
              std::max(moved, kernels_.average(sites, costs, stride, static_cast<float>(unit_ / model().temperature),
                                               scratch, beliefs_.At(lattice_->Offset(run) + run.begin)));
        });
  }

  int64_t Run(int64_t begin, int64_t end) override {
    UpdateSites(beliefs_, cursor().sweep, begin, end);
    return end;
  }

  void EndIteration() override {
    if (std::ranges::max(row_moves_) < kSettled) Finish("converged");
    std::ranges::fill(row_moves_, 0);
  }

  double unit_;
  SiteKernels kernels_ = GetSiteKernels();
  std::shared_ptr<const Lattice> lattice_;
  std::shared_ptr<const LabelPlanes> unary_;
  LabelPlanes beliefs_;
  std::vector<float> row_moves_;  // the largest change of any q in each half-row, in this iteration
};

}  // namespace

SolverType GridMeanField() {
  return DefineSolver<GridMrf>(MeanFieldType("pixel"), MeanFieldTable(), kConstruct<MeanField>);
}

}  // namespace mrf
