#include "solvers/sites/site_solver.h"

#include <numeric>

#include "base/random.h"

namespace mrf {
namespace {

double SumInOrder(const float* values, int count) {
  std::array<float, Lattice::kSlack> sums{};
  for (int i = 0; i < count; i += Lattice::kSlack) {
    for (int lane = 0; lane < Lattice::kSlack; ++lane) sums[lane] += values[i + lane];
  }
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}

}  // namespace

SiteSolver::SiteSolver(const GridPointer& model, StartingLabels start, const SolverContext& context,
                       int iteration_limit)
    : Solver(context, iteration_limit),
      lattice_(std::make_shared<Lattice>(model)),
      labels_(lattice_->ToPlane(StartLabelling(*model, start, context))),
      changes_(lattice_->plane_size()),
      row_changes_(size_t{2} * model->height) {
  Plan(lattice_->Sweeps());
}

int64_t SiteSolver::Run(int64_t begin, int64_t end) {
  lattice_->ForRuns(cursor().sweep, begin, end, scratch_size(), pool(), [&](const SiteRun& run, float* scratch) {
    float* changes = &changes_[lattice_->Offset(run)];
    Update(run, scratch, {&labels_[lattice_->Offset(run) + run.begin], changes + run.begin});
    Updated(run);
    // Summed only once the row is complete, so that it does not matter where the run paused.
    if (run.end == lattice_->SitesIn(run.parity)) row_changes_[lattice_->HalfRow(run)] = SumInOrder(changes, run.end);
  });
  return end;
}

double SiteSolver::IterationChange() const { return std::accumulate(row_changes_.begin(), row_changes_.end(), 0.0); }

SiteSolver::Preview SiteSolver::PreviewStep() const {
  const SiteRun run = lattice_->Site(cursor().sweep, cursor().offset);
  std::vector<float> scratch(scratch_size());
  std::array<std::array<float, Lattice::kSlack>, 4> out{};
  Update(run, scratch.data(), {out[0].data(), out[1].data(), out[2].data(), out[3].data()});
  return {run.PixelAt(run.begin), static_cast<int>(out[0][0]), out[2][0], out[3][0], std::move(scratch)};
}

Sites SiteSolver::SitesOf(const SiteRun& run, double unit) const {
  return {*lattice_, labels_, run, unit, Hash(context().seed, cursor().iteration)};
}

double SiteSolver::PairChange(Pixel pixel, int own, int proposal) const {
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

}  // namespace mrf
