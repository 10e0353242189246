#include "support.h"

#include <fmt/format.h>
#include <hwy/targets.h>

#include <cmath>

namespace mrf {

GridMrf MakeGrid(int width, int height, int labels, Prior prior, const std::function<double()>& cost) {
  std::vector<double> costs(static_cast<size_t>(width) * height * labels);
  std::ranges::generate(costs, cost);
  return {.width = width,
          .height = height,
          .labels = labels,
          .unary = std::make_shared<Array>(Array::Pack({height, width, labels}, costs)),
          .prior = prior};
}

GridMrf RandomGrid(Dice& dice, int width, int height, int labels) {
  const bool whole = dice.Real() < 0.6;
  const double forbidden = dice.Pick({0.0, 0.0, 0.3});
  const double offset = dice.Pick({0.0, -25.0});
  const Prior prior{dice.Pick({PriorShape::kPotts, PriorShape::kLinear, PriorShape::kQuadratic}),
                    whole ? dice.Pick({0.0, 1.0, 2.5, 7.0, 20.0}) : 0.1 + 12 * dice.Real(),
                    dice.Pick({1.0, 2.0, 3.0, 7.0, 50.0, kInfinity})};
  int index = 0;
  GridMrf model = MakeGrid(width, height, labels, prior, [&] {
    const bool must_be_allowed = index % labels == index / labels % labels;
    ++index;
    if (!must_be_allowed && dice.Real() < forbidden) return kInfinity;
    return offset + (whole ? dice.Between(0, 60) : 60 * dice.Real());
  });
  model.neighbours = dice.Pick({4, 4, 8});
  if (dice.Real() < 0.3) {
    model.edge_weights.resize(static_cast<size_t>(model.pixels()) * model.axes());
    for (float& weight : model.edge_weights) weight = static_cast<float>(whole ? dice.Between(0, 3) : 2 * dice.Real());
  }
  return model;
}

void AddSeamCosts(Dice& dice, GridMrf& model) {
  std::vector<int> sources(static_cast<size_t>(model.pixels()) * model.labels);
  for (int& value : sources) value = dice.Between(0, 20);
  const std::array steps{1, model.width, model.width + 1, model.width - 1};
  model.edge_cost = [sources, steps, labels = model.labels](int pixel, int axis, int a, int b) {
    const auto difference = [&](int at) { return std::abs(sources[at * labels + a] - sources[at * labels + b]); };
    return difference(pixel) + difference(pixel + steps[axis]);
  };
}

std::string Describe(const GridMrf& model) {
  return fmt::format(
      "{}×{}×{}, {} neighbours, shape {}, weight {}, truncation {}, storage {}, edge weights {}, edge costs {}",
      model.width, model.height, model.labels, model.neighbours, static_cast<int>(model.prior.shape),
      model.prior.weight, model.prior.truncation, model.unary->stored.index(), !model.edge_weights.empty(),
      model.edge_cost != nullptr);
}

std::unique_ptr<Solver> MakeSolver(const std::string& name, const Model& model, const Settings& options, int threads,
                                   uint64_t seed) {
  const SolverType& type = FindSolver(name, FindProblem(ModelAs<GridMrf>(model) != nullptr ? "grid" : "table"));
  if (const std::string objection = Objection(type, model); !objection.empty()) throw InputError(objection);
  return type.create(model, ResolveSettings(type.options, options, name),
                     {std::make_shared<ThreadPool>(threads), seed});
}

std::unique_ptr<Solver> MakeSolver(const std::string& name, const GridMrf& model, const Settings& options, int threads,
                                   uint64_t seed) {
  return MakeSolver(name, Model(std::make_shared<const GridMrf>(model)), options, threads, seed);
}

Answer Solve(Solver& solver) {
  solver.Advance(std::numeric_limits<int64_t>::max());
  return solver.answer();
}

double PlainPair(const GridMrf& model, Pixel from, Pixel to, int from_label, int to_label) {
  if (model.Index(from) > model.Index(to)) return PlainPair(model, to, from, to_label, from_label);
  const int axis = to.y == from.y ? 0 : (to.x == from.x ? 1 : (to.x > from.x ? 2 : 3));
  if (model.edge_cost) return model.edge_cost(model.Index(from), axis, from_label, to_label);
  const double distance = std::abs(from_label - to_label);
  double shape =
      std::min(model.prior.shape == PriorShape::kLinear ? distance : distance * distance, model.prior.truncation);
  if (model.prior.shape == PriorShape::kPotts) shape = std::min(distance, 1.0);
  return model.prior.weight * shape *
         (model.edge_weights.empty() ? 1 : model.edge_weights[model.Index(from) * model.axes() + axis]);
}

double PlainEnergy(const GridMrf& model, const Labelling& labels) {
  constexpr std::array<Pixel, 4> kOnward{{{1, 0}, {0, 1}, {1, 1}, {-1, 1}}};
  double energy = 0;
  for (int index = 0; index < model.pixels(); ++index) {
    energy += model.Unary(index, labels[index]);
    const Pixel pixel = model.PixelAt(index);
    for (int axis = 0; axis < model.axes(); ++axis) {
      const Pixel other{pixel.x + kOnward[axis].x, pixel.y + kOnward[axis].y};
      if (model.Contains(other)) energy += PlainPair(model, pixel, other, labels[index], labels[model.Index(other)]);
    }
  }
  return energy;
}

void ForEachLabelling(const GridMrf& model, const std::function<void(const Labelling&)>& visit) {
  Labelling labels(model.pixels());
  for (int carry = 0; carry < model.pixels();) {
    visit(labels);
    for (carry = 0; carry < model.pixels() && ++labels[carry] == model.labels; ++carry) labels[carry] = 0;
  }
}

double LeastEnergy(const GridMrf& model) {
  double least = kInfinity;
  ForEachLabelling(model, [&](const Labelling& labels) { least = std::min(least, PlainEnergy(model, labels)); });
  return least;
}

void ForEachInstructionSet(const std::function<void()>& test) {
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    test();
  }
  hwy::SetSupportedTargetsForTest(0);
}

testing::AssertionResult Refuses(const std::function<void()>& action, const std::string& cause) {
  try {
    action();
  } catch (const InputError& error) {
    if (std::string(error.what()).find(cause) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the message was: " << error.what();
  }
  return testing::AssertionFailure() << "it was accepted";
}

InputPointer File(const std::string& name, const std::string& bytes) {
  return std::make_shared<InputFile>(name, bytes);
}

}  // namespace mrf
