// With a quadratic prior and convex unaries, let labels be real numbers. Replacing each unary by a parabola with the
// same slope and minimum, and dropping edges past the truncation, leaves a linear system (iteratively reweighted least
// squares). Successive over-relaxation solves it in a time that does not depend on the number of labels.

#include <cmath>

#include "solvers/automatic/stage.h"
#include "solvers/sites/lattice.h"

namespace mrf {
namespace {

constexpr int kSweeps = 48;
constexpr double kMostOverRelaxation = 1.92;

// x ← (bias + keep·x) + Σ pull·neighbour, on arrays that start at the same site.
template <int kNeighbours>
[[gnu::noinline]] void Relax(int count, float* __restrict own, const float* __restrict bias,
                             const float* __restrict keep, std::array<const float*, 8> pulls,
                             std::array<const float*, 8> others) {
  for (int i = 0; i < count; ++i) {
    float sum = bias[i] + keep[i] * own[i];
    for (int direction = 0; direction < kNeighbours; ++direction) sum += pulls[direction][i] * others[direction][i];
    own[i] = sum;
  }
}

class Relaxation final : public Stage {
 public:
  explicit Relaxation(GridPointer model) : lattice_(std::make_shared<Lattice>(std::move(model))) {}

  std::string name() const override { return "a continuous relaxation"; }
  std::vector<Sweep> Sweeps() const override { return {{"real-valued labels", 1}}; }

  bool Step(int /*sweep*/, BestLabelling& best, ThreadPool& pool, double /*seconds*/) override {
    if (values_.empty()) evidence_ = values_ = lattice_->ToPlane(best.labels);
    const size_t size = lattice_->plane_size();
    Buffer<float> terms((2 + model().neighbours) * size);  // bias, keep, then the pulls
    ForAll(pool, [&](const SiteRun& run) {
      std::visit([&](const auto& stored) { Linearise(run, stored.data(), terms.data()); }, model().unary->stored);
    });
    for (int sweep = 0; sweep < kSweeps; ++sweep) {
      ForAll(pool, [&](const SiteRun& run) {
        const float* own_terms = &terms[lattice_->Offset(run)];
        std::array<const float*, 8> pulls{};
        std::array<const float*, 8> others{};
        for (int direction = 0; direction < model().neighbours; ++direction) {
          pulls[direction] = own_terms + (2 + direction) * size;
          others[direction] = &values_[lattice_->NeighbourOffset(run, direction)];
        }
        (model().neighbours == 4 ? Relax<4> : Relax<8>)(run.end, &values_[lattice_->Offset(run)], own_terms,
                                                        own_terms + size, pulls, others);
      });
    }

    std::vector<float> rounded(size);
    for (size_t i = 0; i < size; ++i)
      rounded[i] = std::clamp(values_[i], 0.0F, static_cast<float>(model().labels - 1)) + 0.5F;
    const double before = best.energy.total();
    best.Offer(model(), lattice_->ToLabelling(rounded), pool);
    gain_ = (before - best.energy.total()) / best.excess();
    return true;
  }

  bool EndIteration(BestLabelling& /*best*/, ThreadPool& /*pool*/) override {
    ++rounds_;
    return gain_ > kNegligibleGain;
  }

  Explanation Explain(int /*sweep*/) const override {
    return {.title = "Solve with real-valued labels",
            .summary =
                "Each pixel moves to a weighted mean of its data and its neighbours, again and again. Then labels are "
                "rounded.",
            .lines = {{.name = "sweeps", .text = std::to_string(kSweeps)}}};
  }
  std::unique_ptr<Stage> Clone() const override { return std::make_unique<Relaxation>(*this); }
  size_t bytes() const override { return lattice_->bytes() + 2 * values_.size() * sizeof(float); }

 private:
  const GridMrf& model() const { return lattice_->model(); }

  template <class Visit>
  void ForAll(ThreadPool& pool, const Visit& visit) const {
    for (int colour = 0; colour < model().axes(); ++colour) {
      lattice_->ForRuns(colour, 0, lattice_->SitesOf(colour), 0, pool,
                        [&](const SiteRun& run, float* /*scratch*/) { visit(run); });
    }
  }

  template <class Stored>
  void Linearise(const SiteRun& run, const Stored* costs, float* terms) const {
    const GridMrf& grid = model();
    const size_t size = lattice_->plane_size();
    const ptrdiff_t first = lattice_->Offset(run);
    // The noisy evidence would cut nearly every edge.
    const auto truncation = static_cast<float>(rounds_ == 0 ? kInfinity : grid.prior.truncation);
    std::vector<float> pulled(run.end);
    for (int direction = 0; direction < grid.neighbours; ++direction) {
      const float* others = &values_[lattice_->NeighbourOffset(run, direction)];
      const float* weights = lattice_->Weights(run, direction);
      float* pulls = terms + (2 + direction) * size + first;
      for (int i = 0; i < run.end; ++i) {
        const float difference = values_[first + i] - others[i];
        pulled[i] += pulls[i] = difference * difference < truncation ? weights[i] : 0;
      }
    }
    for (int i = 0; i < run.end; ++i) {
      const Stored* own = costs + static_cast<size_t>(grid.Index(run.PixelAt(i))) * grid.labels;
      const double cheapest = evidence_[first + i];
      const int low = std::clamp(static_cast<int>(values_[first + i]), 0, grid.labels - 2);
      const double slope = (static_cast<double>(own[low + 1]) - own[low]) * (grid.unary_weight / grid.prior.weight);
      const double ratio = slope / (2 * (low + 0.5 - cheapest));
      const double curvature = ratio > 0 ? std::min(ratio, 1e6) : 0;
      const double total = curvature + pulled[i] + 1e-9;
      const double coupling = pulled[i] / total;
      const double factor = std::min(2 / (1 + std::sqrt(1 - coupling * coupling)), kMostOverRelaxation);
      terms[first + i] = static_cast<float>(factor * (curvature + 1e-9) * cheapest / total);
      terms[size + first + i] = static_cast<float>(1 - factor);
      for (int direction = 0; direction < grid.neighbours; ++direction)
        terms[(2 + direction) * size + first + i] *= static_cast<float>(factor / total);
    }
  }

  std::shared_ptr<const Lattice> lattice_;
  std::vector<float> evidence_;
  std::vector<float> values_;
  int rounds_ = 0;
  double gain_ = 0;
};

}  // namespace

std::unique_ptr<Stage> MakeRelaxation(GridPointer model) { return std::make_unique<Relaxation>(std::move(model)); }

}  // namespace mrf
