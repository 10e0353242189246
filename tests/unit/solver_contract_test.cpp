// What every grid solver in the catalogue promises.

#include "support.h"

namespace mrf {
namespace {

struct Variant {
  std::string solver;
  Settings options;
};

void PrintTo(const Variant& variant, std::ostream* out) { *out << variant.solver; }

std::vector<Variant> Variants() {
  std::vector<Variant> variants{{"bp", {{"schedule", "synchronous"}, {"damping", 0.4}}},
                                {"bp", {{"start", "random"}}},
                                {"bp", {{"levels", 3.0}, {"level-iterations", 1.0}}},
                                {"gibbs", {{"burn-in", 1.0}}},
                                {"anneal", {{"proposals", "uniform"}, {"start", "random"}}}};
  for (const SolverType* solver : SolversFor(ModelKind::kGrid)) variants.push_back({solver->name, {}});
  return variants;
}

class SolverContract : public testing::TestWithParam<Variant> {
 protected:
  static GridMrf FittingGrid(Dice& dice, int width, int height, int most_labels) {
    const SolverType& type = FindSolver(GetParam().solver, FindProblem("grid"));
    while (true) {
      GridMrf model = RandomGrid(dice, width, height, dice.Between(2, most_labels));
      model.temperature = 9;
      if (dice.Real() < 0.1) AddSeamCosts(dice, model);
      if (Objection(type, std::make_shared<const GridMrf>(model)).empty()) return model;
    }
  }
  static std::unique_ptr<Solver> Make(const GridMrf& model, int iterations, int threads = 1) {
    Settings options = GetParam().options;
    options["iterations"] = static_cast<double>(iterations);
    return MakeSolver(GetParam().solver, model, options, threads, 7);
  }
};

void ExpectSameState(const Solver& a, const Solver& b, const GridMrf& model) {
  ASSERT_EQ(a.cursor(), b.cursor());
  EXPECT_EQ(a.stop_reason(), b.stop_reason());
  const Answer first = a.answer();
  const Answer second = b.answer();
  EXPECT_TRUE(first.labels == second.labels);
  EXPECT_TRUE(first.current == second.current);
  EXPECT_TRUE(a.marginals() == b.marginals());
  EXPECT_EQ(first.mean_energy, second.mean_energy);
  EXPECT_EQ(first.lower_bound, second.lower_bound);
  for (int index = 0; index < model.pixels(); index += 1 + model.pixels() / 20) {
    ASSERT_EQ(a.Inspect(model.PixelAt(index)).lines.back().values, b.Inspect(model.PixelAt(index)).lines.back().values);
  }
}

TEST_P(SolverContract, SlicesThreadsAndInstructionSetsChangeNoBit) {
  Dice dice(11);
  for (int trial = 0; trial < 10; ++trial) {
    const bool is_large = trial < 4;
    const GridMrf model = FittingGrid(dice, is_large ? dice.Between(145, 170) : dice.Between(1, 20),
                                      is_large ? 67 : dice.Between(2, 9), 5);
    SCOPED_TRACE(Describe(model));
    const auto whole = Make(model, 6);
    for (int iteration = 0; iteration < 3; ++iteration) whole->Advance(whole->StepsLeft(Unit::kIteration));
    whole->Advance(whole->StepsLeft(Unit::kIteration) / 3);
    const int64_t steps = whole->cursor().step;
    for (int threads = 1; threads <= 3; ++threads) {
      ForEachInstructionSet([&] {
        const auto sliced = Make(model, 6, threads);
        while (sliced->cursor().step < steps) {
          const int slice = dice.Pick({1, 2, 17, dice.Between(1, static_cast<int>(steps / 3) + 1)});
          sliced->Advance(std::min<int64_t>(slice, steps - sliced->cursor().step));
          if (dice.Real() < 0.2) sliced->answer();
        }
        ExpectSameState(*whole, *sliced, model);
      });
    }
  }
}

TEST_P(SolverContract, AClonesFutureIsItsOwn) {
  Dice dice(12);
  const GridMrf model = FittingGrid(dice, 17, 11, 5);
  auto original = Make(model, 5);
  original->Advance(original->StepsLeft(Unit::kIteration) / 2);
  const auto clone = original->Clone();
  const int64_t step = clone->cursor().step;
  Solve(*original);
  original.reset();
  const auto fresh = Make(model, 5);
  fresh->Advance(step);
  ExpectSameState(*clone, *fresh, model);
  Solve(*clone);
  Solve(*fresh);
  ExpectSameState(*clone, *fresh, model);
}

TEST_P(SolverContract, BoundIsAtMostOptimumIsAtMostEnergy) {
  Dice dice(13);
  ThreadPool pool(1);
  for (int trial = 0; trial < 40; ++trial) {
    const GridMrf model =
        trial % 4 == 0 ? FittingGrid(dice, 4, 4, 2) : FittingGrid(dice, dice.Between(1, 3), dice.Between(1, 3), 3);
    SCOPED_TRACE(Describe(model));
    const auto solver = Make(model, dice.Between(1, 20));
    const Answer answer = Solve(*solver);
    const double optimum = LeastEnergy(model);
    const double energy = PlainEnergy(model, answer.labels);
    EXPECT_LT(energy, kInfinity);
    EXPECT_NEAR(model.Evaluate(answer.labels, pool).total(), energy, 1e-9);
    EXPECT_LE(answer.lower_bound.value_or(-kInfinity), optimum + 1e-9);
    if (solver->stop_reason() == "exact") {
      EXPECT_NEAR(energy, optimum, 1e-9);
    }
  }
}

TEST_P(SolverContract, ExplainsEachStepWithoutTakingIt) {
  Dice dice(14);
  const GridMrf model = FittingGrid(dice, 5, 4, 4);
  const auto watched = Make(model, 2);
  while (!watched->finished()) {
    const Explanation explanation = watched->Explain({.label = 1});
    ASSERT_FALSE(explanation.title.empty());
    ASSERT_FALSE(explanation.lines.empty());
    if (const auto step = explanation.from ? watched->StepOf(*explanation.from) : std::nullopt) {
      ASSERT_LE(*step, watched->cursor().offset);
      ASSERT_GT(*step + model.neighbours, watched->cursor().offset);
    }
    watched->Advance(1);
  }
  const auto unwatched = Make(model, 2);
  Solve(*unwatched);
  ExpectSameState(*watched, *unwatched, model);
}

TEST_P(SolverContract, TakesOnePixelOneLabelAndNoIterations) {
  Dice dice(15);
  const auto cost = [&] { return dice.Real(); };
  const GridMrf pixel = MakeGrid(1, 1, 2, {}, [cost = 40]() mutable { return cost -= 20; });
  EXPECT_EQ(PlainEnergy(pixel, Solve(*Make(pixel, 50)).labels), LeastEnergy(pixel));
  EXPECT_EQ(Solve(*Make(MakeGrid(6, 5, 1, {}, cost), 3)).labels, Labelling(30, 0));
  EXPECT_EQ(Solve(*Make(MakeGrid(6, 5, 2, {}, cost), 0)).labels.size(), 30);
}

INSTANTIATE_TEST_SUITE_P(Grid, SolverContract, testing::ValuesIn(Variants()), [](const auto& info) {
  std::string name = info.param.solver + "_" + std::to_string(info.index);
  std::ranges::replace(name, '-', '_');
  return name;
});

}  // namespace
}  // namespace mrf
