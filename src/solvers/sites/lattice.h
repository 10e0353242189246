// A grid laid out for solvers that change one pixel at a time.
//
// Pixels of one colour class share no edge, so a whole class can be updated at once on all lanes and threads. Each row
// is stored as two half-rows, its even and its odd pixels, which makes a class and its neighbours contiguous.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "base/buffer.h"
#include "model/model.h"
#include "solvers/site_options.h"

namespace mrf {

// Sites [begin, end) of a half-row. Site i is pixel (2i + parity, y).
struct SiteRun {
  int y;
  int parity;
  int begin;
  int end;

  Pixel PixelAt(int site) const { return {2 * site + parity, y}; }
};

class Lattice {
 public:
  // Kernels may run this many sites past the end of a run.
  static constexpr int kSlack = 8;

  explicit Lattice(GridPointer model);

  const GridMrf& model() const { return *model_; }
  // One for each colour class that has a pixel.
  std::vector<Sweep> Sweeps() const;
  int64_t SitesOf(int sweep) const { return classes_[sweep].first_steps.back(); }
  // The run of one site.
  SiteRun Site(int sweep, int64_t step) const;
  std::optional<int64_t> StepOf(int sweep, Pixel pixel) const;
  // Visits the sites of steps [begin, end) in parallel. Each thread gets its own `scratch_size` floats.
  void ForRuns(int sweep, int64_t begin, int64_t end, size_t scratch_size, ThreadPool& pool,
               const std::function<void(const SiteRun&, float* scratch)>& visit) const;

  // A plane holds one value for each site, with a border all round.
  size_t plane_size() const { return static_cast<size_t>(model_->height + 2) * 2 * stride_; }
  int stride() const { return stride_; }
  int SitesIn(int parity) const { return (model_->width + 1 - parity) / 2; }
  static int HalfRow(const SiteRun& run) { return 2 * run.y + run.parity; }
  // Where site 0 of the run's half-row lies in a plane, and where its neighbour does.
  ptrdiff_t Offset(const SiteRun& run) const { return static_cast<ptrdiff_t>(HalfRow(run) + 2) * stride_ + kSlack; }
  ptrdiff_t NeighbourOffset(const SiteRun& run, int direction) const;
  ptrdiff_t Offset(Pixel pixel) const { return Offset(SiteRun{pixel.y, pixel.x % 2, 0, 0}) + pixel.x / 2; }
  // For each site, the factor on the prior; 0 where there is no edge, or the model has its own edge costs.
  const float* Weights(const SiteRun& run, int direction) const;

  // Labels are held as floats, which the kernels compute in. The border holds −1.
  std::vector<float> ToPlane(const Labelling& labelling) const;
  Labelling ToLabelling(const std::vector<float>& plane) const;
  size_t bytes() const { return weights_.size() * sizeof(float); }

 private:
  struct ColourClass {
    std::vector<SiteRun> rows;
    std::vector<int64_t> first_steps{0};  // of each row, then the total
  };
  int WeightRow(int y) const;
  size_t WeightOffset(int y, int parity, int direction) const;

  GridPointer model_;
  int stride_;
  std::vector<ColourClass> classes_;
  std::vector<float> weights_;
};

// The label that each pixel starts with.
Labelling StartLabelling(const GridMrf& model, StartingLabels start, const SolverContext& context);

}  // namespace mrf
