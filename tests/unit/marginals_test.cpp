// Gibbs sampling, mean field, sum-product, and ICM, which is Gibbs sampling at no temperature.

#include <cmath>

#include "plain_bp.h"

namespace mrf {
namespace {

struct Exact {
  std::vector<double> marginals;
  double mean_energy = 0;

  explicit Exact(const GridMrf& model) : marginals(static_cast<size_t>(model.pixels()) * model.labels) {
    const double least = LeastEnergy(model);
    double z = 0;
    ForEachLabelling(model, [&](const Labelling& labels) {
      const double energy = PlainEnergy(model, labels);
      if (energy == kInfinity) return;
      const double weight = std::exp((least - energy) / model.temperature);
      z += weight;
      mean_energy += weight * energy;
      for (int pixel = 0; pixel < model.pixels(); ++pixel) marginals[pixel * model.labels + labels[pixel]] += weight;
    });
    mean_energy /= z;
    for (double& probability : marginals) probability /= z;
  }
};

std::vector<double> Boltzmann(std::vector<double> energies, double temperature) {
  const double least = std::ranges::min(energies);
  double z = 0;
  for (double& value : energies) z += value = std::exp((least - value) / temperature);
  for (double& value : energies) value /= z;
  return energies;
}

GridMrf AnyGrid(Dice& dice, int trial, int width, int height, int labels) {
  GridMrf model = RandomGrid(dice, width, height, labels);
  if (trial % 7 == 0) AddSeamCosts(dice, model);
  if (trial % 7 == 1) model.prior.weight = -2;
  return model;
}

TEST(Gibbs, FrequenciesAndMeanEnergyMatchTheExactDistribution) {
  Dice dice(61);
  for (int trial = 0; trial < 9; ++trial) {
    GridMrf model = AnyGrid(dice, trial, 3, 2, 3);
    model.temperature = 60;
    const auto solver = MakeSolver("gibbs", model, {{"iterations", 60000.0}}, 1, trial);
    const Exact exact(model);
    EXPECT_NEAR(Solve(*solver).mean_energy.value_or(NAN), exact.mean_energy, 1.5) << Describe(model);
    const Marginals marginals = solver->marginals();
    for (size_t i = 0; i < marginals.size(); ++i) {
      ASSERT_NEAR(marginals[i], exact.marginals[i], exact.marginals[i] == 0 ? 0 : 0.02) << Describe(model);
    }
  }
}

TEST(Gibbs, CountsNothingDuringTheBurnIn) {
  const auto solver = MakeSolver("gibbs", MakeGrid(3, 3, 2, {}, [] { return 0; }), {{"burn-in", 4.0}});
  solver->Advance(4 * 9);
  EXPECT_TRUE(solver->marginals().empty());
  solver->Advance(9);
  EXPECT_EQ(std::ranges::count(solver->marginals(), 1.0F), 9);
}

TEST(SumProduct, IsExactOnAChainAtAnyTemperature) {
  Dice dice(62);
  for (int trial = 0; trial < 60; ++trial) {
    GridMrf model = AnyGrid(dice, trial, 6, 1, 3);
    model.temperature = dice.Pick({0.01, 1.0, 30.0, 1e4});
    const auto solver = MakeSolver("sum-product", model, {{"iterations", 1.0}});
    Solve(*solver);
    const Exact exact(model);
    const Marginals marginals = solver->marginals();
    for (size_t i = 0; i < marginals.size(); ++i)
      ASSERT_NEAR(marginals[i], exact.marginals[i], 1e-6) << Describe(model);
  }
}

TEST(SumProduct, EveryKernelMatchesTheOracle) {
  Dice dice(63);
  for (int trial = 0; trial < 80; ++trial) {
    GridMrf model = RandomGrid(dice, dice.Between(4, 19), dice.Between(4, 6), dice.Pick({1, 2, 3, 4, 9, 30}));
    model.temperature = dice.Pick({0.5, 5.0, 200.0});
    const auto steps =
        static_cast<int64_t>(1.4 * static_cast<double>(MakeSolver("bp", model)->StepsLeft(Unit::kIteration)));
    PlainBp oracle(model, model.temperature);
    oracle.Send(steps, 0, false);
    ForEachInstructionSet([&] {
      const auto solver = MakeSolver("sum-product", model);
      solver->Advance(steps);
      const Marginals marginals = solver->marginals();
      for (int pixel = 0; pixel < model.pixels(); ++pixel) {
        const auto expected = Boltzmann(oracle.Belief(model.PixelAt(pixel)), model.temperature);
        for (int label = 0; label < model.labels; ++label)
          ASSERT_NEAR(marginals[pixel * model.labels + label], expected[label], 2e-3) << Describe(model);
      }
    });
  }
}

TEST(MeanField, EachStepSolvesItsEquation) {
  Dice dice(64);
  ForEachInstructionSet([&] {
    for (int trial = 0; trial < 40; ++trial) {
      GridMrf model = AnyGrid(dice, trial, dice.Between(1, 11), 3, dice.Pick({2, 3, 12}));
      model.temperature = 25;
      const auto solver = MakeSolver("mean-field", model, {{"iterations", 2.0}});
      while (!solver->finished()) {
        const Pixel pixel = solver->Explain({}).from.value_or(Pixel{});
        const Marginals before = solver->marginals();
        std::vector<double> energies = UnaryCosts(model, pixel);
        for (int direction = 0; direction < model.neighbours; ++direction) {
          const Pixel other = Neighbour(pixel, direction);
          for (int pair = 0; pair < model.labels * model.labels && model.Contains(other); ++pair) {
            const auto [a, b] = std::div(pair, model.labels);
            energies[a] += before[model.Index(other) * model.labels + b] * PlainPair(model, pixel, other, a, b);
          }
        }
        solver->Advance(1);
        const Marginals after = solver->marginals();
        const auto expected = Boltzmann(energies, model.temperature);
        for (int a = 0; a < model.labels; ++a)
          ASSERT_NEAR(after[model.Index(pixel) * model.labels + a], expected[a], 1e-4) << Describe(model);
      }
    }
  });
}

TEST(Icm, NeverRaisesTheEnergyAndEndsInALocalMinimum) {
  Dice dice(65);
  for (int trial = 0; trial < 40; ++trial) {
    const GridMrf model = AnyGrid(dice, trial, dice.Between(1, 11), 4, 5);
    const auto solver = MakeSolver("icm", model, {{"start", "random"}});
    double energy = kInfinity;
    for (; !solver->finished(); solver->Advance(1)) {
      const double next = PlainEnergy(model, solver->answer().labels);
      ASSERT_LE(next, energy + 1e-9) << Describe(model);
      energy = next;
    }
    EXPECT_EQ(solver->stop_reason(), "converged");
    for (int change = 0; change < model.pixels() * model.labels; ++change) {
      Labelling labels = solver->answer().labels;
      labels[change / model.labels] = change % model.labels;
      ASSERT_GE(PlainEnergy(model, labels), energy - 1e-3) << Describe(model);
    }
  }
}

}  // namespace
}  // namespace mrf
