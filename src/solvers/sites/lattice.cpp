#include "solvers/sites/lattice.h"

#include <fmt/format.h>

#include "base/random.h"

namespace mrf {

Lattice::Lattice(GridPointer model)
    : model_(std::move(model)), stride_(DivideRoundingUp(SitesIn(0), kSlack) * kSlack + 2 * kSlack) {
  const GridMrf& grid = *model_;
  // A chequerboard for 4 neighbours; the four corners of each 2×2 block for 8.
  for (int colour = 0; colour < grid.axes(); ++colour) {
    ColourClass sites;
    for (int y = 0; y < grid.height; ++y) {
      if (grid.neighbours == 8 && y % 2 != colour / 2) continue;
      const int parity = (grid.neighbours == 4 ? colour + y : colour) % 2;
      if (SitesIn(parity) == 0) continue;
      sites.rows.push_back({y, parity, 0, SitesIn(parity)});
      sites.first_steps.push_back(sites.first_steps.back() + SitesIn(parity));
    }
    if (!sites.rows.empty()) classes_.push_back(std::move(sites));
  }

  weights_.resize(static_cast<size_t>(WeightRow(grid.height - 1) + 1) * 2 * grid.neighbours * stride_);
  for (int y = 0; y < grid.height && !grid.edge_cost; ++y) {
    if (y > 0 && WeightRow(y) == WeightRow(y - 1)) continue;
    for (int x = 0; x < grid.width; ++x) {
      for (int direction = 0; direction < grid.neighbours; ++direction) {
        weights_[WeightOffset(y, x % 2, direction) + x / 2] = static_cast<float>(grid.EdgeWeight({x, y}, direction));
      }
    }
  }
}

// With equal weights, all rows but the first and last are alike.
int Lattice::WeightRow(int y) const {
  if (!model_->edge_weights.empty() || y == 0) return y;
  return y + 1 < model_->height ? 1 : 2;
}

size_t Lattice::WeightOffset(int y, int parity, int direction) const {
  return (static_cast<size_t>(2 * WeightRow(y) + parity) * model_->neighbours + direction) * stride_;
}

const float* Lattice::Weights(const SiteRun& run, int direction) const {
  return &weights_[WeightOffset(run.y, run.parity, direction)];
}

ptrdiff_t Lattice::NeighbourOffset(const SiteRun& run, int direction) const {
  const Pixel neighbour = Neighbour(run.PixelAt(0), direction);
  return Offset(SiteRun{neighbour.y, neighbour.x & 1, 0, 0}) + (neighbour.x >> 1);
}

std::vector<Sweep> Lattice::Sweeps() const {
  std::vector<Sweep> sweeps;
  for (const ColourClass& sites : classes_) {
    const bool first = sweeps.empty();
    sweeps.push_back({model_->neighbours == 4 ? (first ? "black squares" : "white squares")
                                              : fmt::format("colour {}", sweeps.size() + 1),
                      sites.first_steps.back()});
  }
  return sweeps;
}

SiteRun Lattice::Site(int sweep, int64_t step) const {
  const ColourClass& sites = classes_[sweep];
  const auto row = std::ranges::upper_bound(sites.first_steps, step) - sites.first_steps.begin() - 1;
  SiteRun run = sites.rows[row];
  run.begin = static_cast<int>(step - sites.first_steps[row]);
  run.end = run.begin + 1;
  return run;
}

std::optional<int64_t> Lattice::StepOf(int sweep, Pixel pixel) const {
  const ColourClass& sites = classes_[sweep];
  const auto row = std::ranges::find(sites.rows, pixel.y, &SiteRun::y);
  if (row == sites.rows.end() || row->parity != pixel.x % 2) return std::nullopt;
  return sites.first_steps[row - sites.rows.begin()] + pixel.x / 2;
}

void Lattice::ForRuns(int sweep, int64_t begin, int64_t end, size_t scratch_size, ThreadPool& pool,
                      const std::function<void(const SiteRun&, float*)>& visit) const {
  constexpr int kSitesWorthAThread = 1000;
  const ColourClass& sites = classes_[sweep];
  const auto row_of = [&](int64_t step) {
    return static_cast<int>(std::ranges::upper_bound(sites.first_steps, step) - sites.first_steps.begin() - 1);
  };
  const int first = row_of(begin);
  pool.ForRanges(row_of(end - 1) + 1 - first, DivideRoundingUp(kSitesWorthAThread, SitesIn(0)), [&](int from, int to) {
    std::vector<float> scratch(scratch_size);
    for (int row = first + from; row < first + to; ++row) {
      SiteRun run = sites.rows[row];
      run.begin = static_cast<int>(std::max<int64_t>(0, begin - sites.first_steps[row]));
      run.end = static_cast<int>(std::min<int64_t>(run.end, end - sites.first_steps[row]));
      visit(run, scratch.data());
    }
  });
}

std::vector<float> Lattice::ToPlane(const Labelling& labelling) const {
  std::vector<float> plane(plane_size(), -1);
  for (int y = 0; y < model_->height; ++y) {
    for (int x = 0; x < model_->width; ++x) plane[Offset(Pixel{x, y})] = labelling[model_->Index({x, y})];
  }
  return plane;
}

Labelling Lattice::ToLabelling(const std::vector<float>& plane) const {
  Labelling labelling(model_->pixels());
  for (int y = 0; y < model_->height; ++y) {
    for (int x = 0; x < model_->width; ++x)
      labelling[model_->Index({x, y})] = static_cast<Label>(plane[Offset(Pixel{x, y})]);
  }
  return labelling;
}

Labelling StartLabelling(const GridMrf& model, StartingLabels start, const SolverContext& context) {
  Labelling labelling = model.Evidence(*context.pool);
  if (start == StartingLabels::kEvidence) return labelling;
  constexpr uint64_t kBeforeTheFirstStep = ~uint64_t{0};
  for (int pixel = 0; pixel < model.pixels(); ++pixel) {
    const int label = UniformBelow(Hash(context.seed, kBeforeTheFirstStep, pixel), model.labels);
    if (model.Unary(pixel, label) < kInfinity) labelling[pixel] = static_cast<Label>(label);
  }
  return labelling;
}

}  // namespace mrf
