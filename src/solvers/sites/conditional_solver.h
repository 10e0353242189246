// What ICM and Gibbs sampling share: each site chooses from the energy of all its labels, given its neighbours'.
#pragma once

#include "solvers/sites/label_planes.h"
#include "solvers/sites/site_solver.h"

namespace mrf {

class ConditionalSolver : public SiteSolver {
 public:
  size_t bytes() const override { return SiteSolver::bytes() + unary_->bytes(); }

 protected:
  ConditionalSolver(const GridPointer& model, double unit, StartingLabels start, const SolverContext& context,
                    int iteration_limit)
      : SiteSolver(model, start, context, iteration_limit),
        unit_(unit),
        unary_(std::make_shared<LabelPlanes>(LabelPlanes::Unary(lattice(), unit, pool()))) {}

  double unit() const { return unit_; }
  size_t scratch_size() const override {
    return static_cast<size_t>(model().labels) * (2 * Lattice::kSlack + (model().edge_cost ? lattice().stride() : 0));
  }

  // `coldness` is unit() / T; at infinity, each site takes its cheapest label.
  void Choose(const SiteRun& run, float coldness, float* scratch, const Verdicts& verdicts) const {
    const Sites sites = SitesOf(run, unit_);
    const ptrdiff_t stride = unary_->stride();
    const float* costs = unary_->At(lattice().Offset(run) + run.begin);
    if (model().edge_cost) {
      float* sums = scratch + static_cast<ptrdiff_t>(2) * Lattice::kSlack * sites.labels;
      for (int i = 0; i < sites.count; ++i) {
        for (int label = 0; label < sites.labels; ++label) {
          const double pairs = PairChange(run.PixelAt(run.begin + i), static_cast<int>(sites.own[i]), label);
          sums[label * stride + i] = costs[label * stride + i] + ToLaneRise(pairs, 1 / unit_);
        }
      }
      costs = sums;
    }
    kernels().choose(sites, costs, stride, coldness, scratch, verdicts);
  }

 private:
  double unit_;
  std::shared_ptr<const LabelPlanes> unary_;
};

}  // namespace mrf
