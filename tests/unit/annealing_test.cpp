#include <cmath>

#include "base/text.h"
#include "support.h"

namespace mrf {
namespace {

Labelling Current(const Solver& solver) { return solver.answer().current.value_or(Labelling{}); }

Settings AtFixedTemperature(double temperature, double iterations) {
  return {{"proposals", "uniform"}, {"start-temperature", temperature}, {"cooling", 1.0}, {"iterations", iterations}};
}

std::string LineText(const Explanation& explanation, const std::string& name) {
  return std::ranges::find(explanation.lines, name, &Line::name)->text;
}

double LineNumber(const Explanation& explanation, const std::string& name) {
  std::string text = LineText(explanation, name);
  std::erase(text, ',');
  return text == "≈ 0" ? 0 : ParseNumber(text).value_or(NAN);
}

TEST(Annealing, AcceptsUphillStepsAtTheRateOfTheFormula) {
  for (const auto& [rise, temperature] :
       {std::pair{1.0, 1.0}, {3.0, 10.0}, {0.5, 0.125}, {2e-30, 1e-30}, {1e50, 3e50}}) {
    int index = 0;
    const GridMrf model = MakeGrid(401, 250, 2, {.weight = 0}, [&, cost = rise] { return index++ % 2 * cost; });
    const auto solver = MakeSolver("anneal", model, AtFixedTemperature(temperature, 1));
    Solve(*solver);
    const double expected = std::exp(-rise / temperature);
    const double rate = static_cast<double>(std::ranges::count(Current(*solver), 1)) / model.pixels();
    EXPECT_NEAR(rate, expected, 4 * std::sqrt(expected * (1 - expected) / model.pixels()));
  }
}

TEST(Annealing, EachStepDoesWhatItsExplanationAndThePlainEnergySay) {
  Dice dice(21);
  ForEachInstructionSet([&] {
    for (int trial = 0; trial < 30; ++trial) {
      GridMrf model = RandomGrid(dice, dice.Between(1, 19), dice.Between(1, 5), dice.Pick({2, 3, 9, 256}));
      if (trial % 6 == 0) AddSeamCosts(dice, model);
      if (trial % 6 == 1) model.prior.weight = -2;
      SCOPED_TRACE(Describe(model));
      const auto solver =
          MakeSolver("anneal", model, {{"iterations", 3.0}, {"start-temperature", 40.0}, {"cooling", 0.5}});
      while (!solver->finished()) {
        const Explanation step = solver->Explain({});
        const double temperature = 40 * std::pow(0.5, solver->cursor().iteration);
        const Labelling before = Current(*solver);
        Labelling proposed = before;
        proposed[model.Index(step.from.value_or(Pixel{}))] =
            std::stoi(std::string(Split(LineText(step, "proposal"), " ").back()));
        const double change = PlainEnergy(model, proposed) - PlainEnergy(model, before);
        ASSERT_NEAR(LineNumber(step, "T"), temperature, 1e-9);
        ASSERT_NEAR(LineNumber(step, "probability"), std::min(1.0, std::exp(-change / temperature)), 2e-4);
        solver->Advance(1);
        ASSERT_EQ(Current(*solver), LineText(step, "verdict").starts_with("accept") ? proposed : before);
      }
    }
  });
}

TEST(Annealing, UniformProposalsAtAFixedTemperatureSampleTheDistribution) {
  Dice dice(22);
  const GridMrf model = MakeGrid(2, 2, 3, {PriorShape::kLinear, 0.7}, [&] { return 2 * dice.Real(); });
  constexpr int kSamples = 100000;
  const auto solver = MakeSolver("anneal", model, AtFixedTemperature(1.5, kSamples));
  std::map<Labelling, int> visits;
  while (!solver->finished()) {
    solver->Advance(4);
    ++visits[Current(*solver)];
  }
  double z = 0;
  ForEachLabelling(model, [&](const Labelling& labels) { z += std::exp(-PlainEnergy(model, labels) / 1.5); });
  ForEachLabelling(model, [&](const Labelling& labels) {
    EXPECT_NEAR(static_cast<double>(visits[labels]) / kSamples, std::exp(-PlainEnergy(model, labels) / 1.5) / z, 0.004);
  });
}

TEST(Annealing, ReturnsTheBestLabellingSeen) {
  Dice dice(23);
  for (int trial = 0; trial < 10; ++trial) {
    const GridMrf model = RandomGrid(dice, 5, 4, 4);
    const auto solver = MakeSolver("anneal", model, AtFixedTemperature(15, 200));
    double least = PlainEnergy(model, Current(*solver));
    while (!solver->finished()) {
      solver->Advance(solver->StepsLeft(Unit::kIteration));
      least = std::min(least, PlainEnergy(model, Current(*solver)));
    }
    EXPECT_NEAR(PlainEnergy(model, solver->answer().labels), least, 1e-3) << Describe(model);
  }
}

TEST(Annealing, DefaultsFindTheOptimumAtAnyScale) {
  for (const double scale : {1e-40, 1e-3, 1.0, 1e6, 1e40}) {
    Dice dice(24);
    const GridMrf model = MakeGrid(4, 3, 3, {PriorShape::kPotts, 4 * scale}, [&] { return 10 * scale * dice.Real(); });
    EXPECT_NEAR(PlainEnergy(model, Solve(*MakeSolver("anneal", model)).labels) / LeastEnergy(model), 1, 1e-6) << scale;
  }
}

}  // namespace
}  // namespace mrf
