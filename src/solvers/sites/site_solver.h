// What the solvers that hold one labelling and change it a pixel at a time have in common.
#pragma once

#include <memory>
#include <vector>

#include "solvers/sites/kernels.h"
#include "solvers/solver.h"

namespace mrf {

class SiteSolver : public Solver {
 public:
  Explanation Inspect(Pixel pixel) const override { return ExplainLocalEnergy(model(), Current(), pixel); }
  std::optional<int64_t> StepOf(Pixel pixel) const override { return lattice_->StepOf(cursor().sweep, pixel); }
  size_t bytes() const override { return lattice_->bytes() + 2 * lattice_->plane_size() * sizeof(float); }

 protected:
  SiteSolver(const GridPointer& model, StartingLabels start, const SolverContext& context, int iteration_limit);

  // Gives a run of sites their new labels, and writes each one's change of energy, in any one unit.
  virtual void Update(const SiteRun& run, float* scratch, const Verdicts& verdicts) const = 0;
  // Called on the thread that has just updated the run.
  virtual void Updated(const SiteRun& /*run*/) {}
  virtual size_t scratch_size() const = 0;
  int64_t Run(int64_t begin, int64_t end) override;

  // The sum of the changes that the iteration just ended has made.
  double IterationChange() const;

  // What Update would do at the cursor.
  struct Preview {
    Pixel pixel;
    int label;
    double probability;
    double draw;
    std::vector<float> scratch;
  };
  Preview PreviewStep() const;

  const GridMrf& model() const { return lattice_->model(); }
  const Lattice& lattice() const { return *lattice_; }
  const std::vector<float>& plane() const { return labels_; }
  const SiteKernels& kernels() const { return kernels_; }
  Labelling Current() const { return lattice_->ToLabelling(labels_); }
  int LabelAt(Pixel pixel) const { return static_cast<int>(labels_[lattice_->Offset(pixel)]); }
  Sites SitesOf(const SiteRun& run, double unit) const;
  // Exactly, from the model. Infinite if the proposal breaks a hard constraint that holds.
  double PairChange(Pixel pixel, int own, int proposal) const;

 private:
  SiteKernels kernels_ = GetSiteKernels();
  std::shared_ptr<const Lattice> lattice_;
  std::vector<float> labels_;
  std::vector<float> changes_;  // each site's, in this iteration
  std::vector<double> row_changes_;
};

}  // namespace mrf
