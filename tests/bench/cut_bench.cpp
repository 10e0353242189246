// Times `cut` against Debian's libmaxflow on generated binary models, from costs in memory to labels, and prints JSON.
// Usage: cut_bench [THREADS]

#include <fmt/ranges.h>
#include <maxflow.h>

#include <cmath>

#include "base/random.h"
#include "solvers/cuts/cuts.h"

namespace mrf {
namespace {

// Blobs about `size` pixels across.
bool IsObject(Pixel pixel, double size) {
  const double x = 3 * pixel.x / size;
  const double y = 3 * pixel.y / size;
  return std::sin(x + std::sin(0.7 * y)) + std::sin(y + 1.5 * std::sin(0.45 * x)) > 0.3;
}

// Grey levels 100 and 156, with nearly Gaussian noise.
std::vector<double> NoisyPicture(const GridMrf& model, double size, double deviation) {
  std::vector<double> grey(model.pixels());
  for (int pixel = 0; pixel < model.pixels(); ++pixel) {
    double noise = -1.5;
    for (int draw = 0; draw < 3; ++draw) noise += Uniform(Hash(draw, pixel));
    grey[pixel] = (IsObject(model.PixelAt(pixel), size) ? 156 : 100) + 2 * deviation * noise;
  }
  return grey;
}

void SetUnary(GridMrf& model, const std::function<double(int pixel, int label)>& cost) {
  std::vector<double> costs(2 * model.pixels());
  for (int index = 0; index < 2 * model.pixels(); ++index) costs[index] = cost(index / 2, index % 2);
  model.unary = std::make_shared<Array>(Array::Pack({model.height, model.width, 2}, costs));
}

GridMrf Denoising(int side, double weight) {
  GridMrf model{.width = side, .height = side, .labels = 2, .prior = {.weight = weight}};
  const std::vector<double> grey = NoisyPicture(model, 60, 40);
  SetUnary(model, [&](int pixel, int label) { return std::round(std::abs(grey[pixel] - (label == 1 ? 156 : 100))); });
  return model;
}

GridMrf Segmentation(int width, int height) {
  GridMrf model{.width = width, .height = height, .labels = 2, .neighbours = 8, .prior = {.weight = 10}};
  const std::vector<double> grey = NoisyPicture(model, 150, 25);
  SetUnary(model, [&](int pixel, int label) { return std::pow((grey[pixel] - (label == 1 ? 156 : 100)) / 25, 2) / 2; });
  for (int index = 0; index < 4 * model.pixels(); ++index) {
    const Pixel other = Neighbour(model.PixelAt(index / 4), 2 * (index % 4) + 1);
    const double step = model.Contains(other) ? grey[index / 4] - grey[model.Index(other)] : 0;
    model.edge_weights.push_back(std::exp(-step * step / 2500) / (index % 4 < 2 ? 1 : std::sqrt(2.0)));
  }
  return model;
}

// Only two strokes have costs, so every path is long.
GridMrf Strokes(int width, int height) {
  GridMrf model = Segmentation(width, height);
  SetUnary(model, [&](int index, int label) {
    const Pixel pixel = model.PixelAt(index);
    const bool is_marked = label == 0 ? std::abs(pixel.y - height / 2) < 3 && std::abs(pixel.x - width / 2) < width / 5
                                      : pixel.y < 3 || pixel.x < 3;
    return is_marked ? 1000 : 0;
  });
  return model;
}

// Returns the cut's value, as an energy.
template <class Capacity>
double SolveWithPeer(const GridMrf& model) {
  maxflow::Graph<Capacity, Capacity, Capacity> graph(model.pixels(), model.pixels() * model.axes());
  graph.add_node(model.pixels());
  for (int y = 0, pixel = 0; y < model.height; ++y) {
    for (int x = 0; x < model.width; ++x, ++pixel) {
      graph.add_tweights(pixel, model.Unary(pixel, 0), model.Unary(pixel, 1));
      for (int axis = 0; axis < model.axes(); ++axis) {
        const Pixel other = Neighbour({x, y}, 2 * axis + 1);
        if (!model.Contains(other)) continue;
        const double factor = model.edge_weights.empty() ? 1 : model.edge_weights[pixel * model.axes() + axis];
        graph.add_edge(pixel, model.Index(other), factor * model.prior.weight, factor * model.prior.weight);
      }
    }
  }
  return graph.maxflow();
}

std::string Compare(const std::string& name, const GridMrf& grid, const SolverContext& context) {
  constexpr int kRuns = 5;
  const auto model = std::make_shared<const GridMrf>(grid);
  std::array<double, kRuns> ours{};
  std::array<double, kRuns> peers{};
  for (int run = 0; run < kRuns; ++run) {
    const Stopwatch our_time;
    const auto solver = MakeCut(model, context);
    solver->Advance(1);
    const double energy = *solver->answer().lower_bound;
    ours[run] = 1e3 * our_time.seconds();

    const Stopwatch peer_time;
    const double flow = grid.edge_weights.empty() ? SolveWithPeer<int>(grid) : SolveWithPeer<double>(grid);
    peers[run] = 1e3 * peer_time.seconds();
    if (std::abs(energy - flow) > 1e-10 * flow) {
      throw std::runtime_error(fmt::format("{}: our cut is {} and libmaxflow's is {}", name, energy, flow));
    }
  }
  std::ranges::sort(ours);
  std::ranges::sort(peers);
  return fmt::format(R"({{"name": "{}", "ours_ms": {:.2f}, "peer_ms": {:.2f}}})", name, ours[kRuns / 2],
                     peers[kRuns / 2]);
}

}  // namespace
}  // namespace mrf

int main(int argc, char** argv) {
  using namespace mrf;
  const SolverContext context{std::make_shared<ThreadPool>(argc > 1 ? std::stoi(argv[1]) : 2)};
  const std::array results{Compare("denoise-256", Denoising(256, 30), context),
                           Compare("denoise-1024-weak", Denoising(1024, 15), context),
                           Compare("denoise-1024", Denoising(1024, 30), context),
                           Compare("denoise-512-strong", Denoising(512, 120), context),
                           Compare("segment-640x480", Segmentation(640, 480), context),
                           Compare("strokes-320x240", Strokes(320, 240), context)};
  fmt::print("[{}]\n", fmt::join(results, ",\n "));
}
