#include <cmath>

#include "plain_bp.h"
#include "solvers/messages/encoding.h"

namespace mrf {
namespace {

testing::AssertionResult AreClose(const std::vector<double>& actual, const std::vector<double>& expected,
                                  double tolerance) {
  for (size_t label = 0; label < expected.size(); ++label) {
    if (actual[label] == expected[label] ||
        std::abs(actual[label] - expected[label]) <= tolerance * (100 + std::abs(expected[label])))
      continue;
    return testing::AssertionFailure() << "label " << label << ": " << actual[label] << " should be "
                                       << expected[label];
  }
  return testing::AssertionSuccess();
}

// Takes some iterations and then `extra` messages, and compares every belief, every label and the next message.
void ExpectMatchesOracle(const GridMrf& model, int iterations, double extra, int threads, double damping = 0,
                         bool synchronous = false) {
  SCOPED_TRACE(Describe(model));
  const Settings options{{"damping", damping}, {"schedule", synchronous ? "synchronous" : "sweeps"}};
  const auto steps = static_cast<int64_t>(static_cast<double>(MakeSolver("bp", model)->StepsLeft(Unit::kIteration)) *
                                          (iterations + extra));
  PlainBp oracle(model);
  oracle.Send(steps, damping, synchronous);
  const Encoding encoding = ChooseEncoding(model);
  double tolerance = encoding.type == LaneType::kFloat ? 1e-4 : 1e-11;
  // Damping is the one thing that narrow lanes round.
  if (encoding.type == LaneType::kNarrow && damping > 0) tolerance = encoding.unit;

  ForEachInstructionSet([&] {
    const auto solver = MakeSolver("bp", model, options, threads);
    solver->Advance(steps);
    const Labelling labels = solver->answer().labels;
    for (int index = 0; index < model.pixels(); ++index) {
      const auto expected = oracle.Belief(model.PixelAt(index));
      ASSERT_TRUE(AreClose(solver->Inspect(model.PixelAt(index)).lines.back().values, expected, tolerance))
          << "pixel " << index;
      if (std::min(model.width, model.height) > 1) {
        ASSERT_TRUE(AreClose({expected[labels[index]]}, {std::ranges::min(expected)}, 2 * tolerance))
            << "pixel " << index;
      }
    }
    if (solver->finished() || damping > 0) return;
    const Explanation next = solver->Explain({});
    int direction = 0;
    while (Neighbour(next.from.value_or(Pixel{}), direction) != next.to) ++direction;
    EXPECT_TRUE(AreClose(next.lines.back().values, oracle.Message(next.from.value_or(Pixel{}), direction), tolerance));
  });
}

TEST(BeliefPropagation, EveryEnvelopeMatchesTheOracleFrom1To256Labels) {
  Dice dice(1);
  for (const int labels : {1, 2, 3, 4, 5, 8, 17, 64, 255, 256}) {
    for (const Prior prior :
         {Prior{PriorShape::kPotts, 9}, Prior{PriorShape::kLinear, 9, 2}, Prior{PriorShape::kLinear, 3, 9},
          Prior{PriorShape::kLinear, 2}, Prior{PriorShape::kQuadratic, 5, 3}, Prior{PriorShape::kQuadratic, 1, 200},
          Prior{PriorShape::kQuadratic, 1, 5000}, Prior{PriorShape::kQuadratic, 2}}) {
      const int spread = 30 * labels;
      ExpectMatchesOracle(MakeGrid(5, 4, labels, prior, [&] { return dice.Between(0, spread); }), 1, 0, 1);
      ExpectMatchesOracle(MakeGrid(4, 5, labels, prior, [&] { return spread * dice.Real(); }), 1, 0, 1);
      ExpectMatchesOracle(MakeGrid(3, 1, labels, prior, [&] { return spread * dice.Real(); }), 1, 0, 1);
    }
  }
}

TEST(BeliefPropagation, PartSweepsOnOddSizesMatchTheOracle) {
  Dice dice(2);
  for (int trial = 0; trial < 80; ++trial) {
    const GridMrf model = RandomGrid(dice, dice.Between(1, 41), dice.Between(1, 23), dice.Between(1, 7));
    ExpectMatchesOracle(model, dice.Between(0, 2), dice.Real(), 1, dice.Pick({0.0, 0.0, 0.5}));
  }
}

TEST(BeliefPropagation, PanelsOnSeveralThreadsMatchTheOracle) {
  Dice dice(3);
  for (int trial = 0; trial < 10; ++trial) {
    const bool synchronous = trial % 2 == 1;
    const GridMrf model = RandomGrid(dice, dice.Between(145, 160), dice.Between(65, 70), 3);
    ExpectMatchesOracle(model, 1, synchronous ? 1 : dice.Real(), dice.Between(2, 3), 0, synchronous);
  }
}

TEST(BeliefPropagation, TheSynchronousScheduleMatchesTheOracle) {
  Dice dice(4);
  for (int trial = 0; trial < 40; ++trial) {
    ExpectMatchesOracle(RandomGrid(dice, dice.Between(1, 37), dice.Between(2, 21), 4), 3, 0, 1, dice.Pick({0.0, 0.3}),
                        true);
  }
}

TEST(BeliefPropagation, SeamCostsAndNegativeWeightsMatchTheOracle) {
  Dice dice(5);
  for (int trial = 0; trial < 20; ++trial) {
    GridMrf model = RandomGrid(dice, dice.Between(2, 30), dice.Between(2, 9), 4);
    if (trial % 2 == 0) AddSeamCosts(dice, model);
    if (trial % 2 == 1) model.prior.weight = -3;
    ExpectMatchesOracle(model, 2, dice.Real(), 2);
  }
}

TEST(BeliefPropagation, IsExactOnARowOrColumnEvenWithTies) {
  Dice dice(6);
  for (int trial = 0; trial < 300; ++trial) {
    const int length = dice.Between(1, 7);
    const bool is_row = trial % 2 == 0;
    GridMrf model = RandomGrid(dice, is_row ? length : 1, is_row ? 1 : length, 3);
    if (trial % 3 == 0)
      model.unary = MakeGrid(model.width, model.height, 3, {}, [&] { return 0.1 * dice.Between(0, 1); }).unary;
    if (trial % 5 == 0) model.prior.weight = dice.Pick({0.1, -0.1});
    const auto solver = MakeSolver("bp", model, {{"iterations", 1.0}, {"start", dice.Pick({"zero", "random"})}});
    ASSERT_NEAR(PlainEnergy(model, Solve(*solver).labels), LeastEnergy(model), 1e-9) << Describe(model);
  }
}

TEST(BeliefPropagation, CoarseLevelsCarryNewsAcrossThePictureSooner) {
  // Only the last pixel has any evidence, and synchronous messages travel one pixel an iteration.
  int index = 0;
  const GridMrf model =
      MakeGrid(33, 32, 2, {PriorShape::kPotts, 5}, [&] { return ++index == 2 * 33 * 32 - 1 ? 100 : 0; });
  const auto reached = [&](double levels) {
    const Settings options{
        {"schedule", "synchronous"}, {"iterations", 31.0}, {"levels", levels}, {"level-iterations", 10.0}};
    return std::ranges::count(Solve(*MakeSolver("bp", model, options)).labels, 1);
  };
  EXPECT_LT(reached(1), model.pixels() * 0.6);
  EXPECT_EQ(reached(4), model.pixels());
}

TEST(BeliefPropagation, StartsFromTheEvidenceAlone) {
  Dice dice(7);
  ThreadPool pool(1);
  for (int trial = 0; trial < 20; ++trial) {
    const GridMrf model = RandomGrid(dice, 19, 7, 6);
    EXPECT_EQ(MakeSolver("bp", model)->answer().labels, model.Evidence(pool)) << Describe(model);
  }
}

TEST(BeliefPropagation, ARandomStartFollowsTheSeed) {
  Dice dice(8);
  const GridMrf model = MakeGrid(20, 20, 8, {PriorShape::kPotts, 30}, [&] { return dice.Between(0, 20); });
  const auto start = [&](uint64_t seed) {
    return MakeSolver("bp", model, {{"start", "random"}}, 1, seed)->answer().labels;
  };
  EXPECT_EQ(start(1), start(1));
  EXPECT_NE(start(1), start(2));
}

TEST(BeliefPropagation, TheScaleOfTheCostsDoesNotChangeTheLabels) {
  const auto solve = [](double scale, double offset) {
    Dice dice(9);
    const Prior prior{PriorShape::kLinear, 8 * scale, 3};
    return Solve(*MakeSolver("bp", MakeGrid(21, 13, 6, prior, [&] { return offset + scale * dice.Between(0, 50); })))
        .labels;
  };
  const Labelling plain = solve(1, 0);
  EXPECT_EQ(solve(0x1p-300, 0), plain);
  EXPECT_EQ(solve(0x1p300, 0), plain);
  EXPECT_EQ(solve(0.25, -1e12), plain);
}

TEST(BeliefPropagation, NarrowStateIsAtMost12BytesAPixelLabel) {
  for (const auto& [width, height, labels] : {std::array{384, 288, 16}, std::array{450, 375, 60}}) {
    const GridMrf model = MakeGrid(width, height, labels, {PriorShape::kLinear, 20, 2}, [] { return 1; });
    for (const char* schedule : {"sweeps", "synchronous"}) {
      EXPECT_LE(MakeSolver("bp", model, {{"schedule", schedule}}, 2)->bytes(), size_t{12} * width * height * labels);
    }
  }
}

}  // namespace
}  // namespace mrf
