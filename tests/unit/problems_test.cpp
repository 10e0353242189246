#include <cmath>

#include "experiment/experiment.h"
#include "formats/picture.h"
#include "support.h"

namespace mrf {
namespace {

Snapshot RunToEnd(const Recipe& recipe) {
  Experiment experiment(recipe, {.pool = std::make_shared<ThreadPool>(2)});
  experiment.Run();
  return experiment.Snap(Probe{});
}

std::shared_ptr<const Problem> Build(const Recipe& recipe) {
  ThreadPool pool(1);
  return BuildProblem(Resolve(recipe), pool);
}

InputPointer Row(const std::vector<uint8_t>& values) {
  Image image(static_cast<int>(values.size()), 1);
  image.values = values;
  return File("row.png", WritePng(image));
}

Recipe Motorcycle(const std::string& left, const std::string& right) {
  return {.problem = "stereo",
          .inputs = {{"left", InputFile::FromAsset(left)}, {"right", InputFile::FromAsset(right)}}};
}

TEST(TableProblem, TwoPixelsGivesThePublishedAnswers) {
  const Snapshot result = RunToEnd({.problem = "table", .preset = "two-pixels"});
  const std::array energies{6, 11, 7, 5};
  const std::array probabilities{0.244, 0.002, 0.090, 0.664};
  for (int state = 0; state < 4; ++state) {
    EXPECT_EQ(result.facts->joint->energies[state].total(), energies[state]);
    EXPECT_NEAR(result.facts->joint->Probability(state), probabilities[state], 5e-4);
  }
  EXPECT_NEAR(result.answer.log_z.value_or(0), -4.590746, 1e-6);
  EXPECT_EQ(result.answer.labels, (Labelling{1, 1}));
  EXPECT_NEAR(result.answer.marginals[0][1], 0.090 + 0.664, 1e-3);
}

TEST(TableProblem, TemperatureAndEvidenceChangeTheDistribution) {
  const Snapshot warm = RunToEnd({.problem = "table", .problem_options = {{"temperature", 2.0}}});
  EXPECT_NEAR(warm.answer.log_z.value_or(0), std::log(std::exp(-3) + std::exp(-5.5) + std::exp(-3.5) + std::exp(-2.5)),
              1e-12);
  const Snapshot seen = RunToEnd({.problem = "table", .inputs = {{"evidence", File("e", "1 0 0")}}});
  EXPECT_NEAR(seen.answer.log_z.value_or(0), std::log(std::exp(-6) + std::exp(-11)), 1e-12);
  EXPECT_TRUE(Refuses([] { RunToEnd({.problem = "table", .inputs = {{"evidence", File("e", "2 0 0 0 1")}}}); },
                      "no state is possible"));
}

TEST(GridProblem, TheSmallLabellingHasItsKnownMinimum) {
  for (const char* solver : {"auto", "bp", "anneal"})
    EXPECT_EQ(RunToEnd({.problem = "grid", .solver = solver}).now.energy.total(), 111);
}

TEST(GridProblem, RefusesCostsThatMeanNothing) {
  const auto check = [](double cost) { return [=] { CheckUnary(MakeGrid(2, 2, 2, {}, [=] { return cost; })); }; };
  EXPECT_TRUE(Refuses(check(NAN), "row 0, column 0, label 0 is nan"));
  EXPECT_TRUE(Refuses(check(-kInfinity), "-inf"));
  EXPECT_TRUE(Refuses(check(kInfinity), "no state is possible"));
}

TEST(StereoProblem, CostsFollowTheFormulaForEitherReference) {
  Recipe recipe{.problem = "stereo",
                .inputs = {{"left", Row({10, 20, 40, 80})}, {"right", Row({1, 2, 3, 4})}},
                .problem_options = {{"labels", 3.0}, {"data-weight", 2.0}}};
  EXPECT_EQ(UnaryCosts(*ModelAs<GridMrf>(Build(recipe)->model), {1, 0}), (std::vector<double>{36, 38, 38}));
  recipe.problem_options["reference"] = "right";
  EXPECT_EQ(UnaryCosts(*ModelAs<GridMrf>(Build(recipe)->model), {1, 0}), (std::vector<double>{36, 76, 156}));
}

TEST(StereoProblem, SolvingBeatsTheEvidenceFromEitherSide) {
  for (const char* reference : {"left", "right"}) {
    Recipe recipe{.problem = "stereo", .problem_options = {{"reference", reference}, {"weight", 8.0}}, .solver = "bp"};
    EXPECT_LT(RunToEnd(recipe).scores[0].value, 20);
    recipe.solver_options["iterations"] = 0.0;
    EXPECT_GT(RunToEnd(recipe).scores[0].value, 60);
  }
}

TEST(StereoProblem, FindsTheScaleOfGroundTruth) {
  Recipe recipe = Motorcycle("motorcycle-left.png", "motorcycle-right.png");
  recipe.inputs["truth"] = InputFile::FromAsset("motorcycle-truth.png");
  EXPECT_EQ(Build(recipe)->notes, std::vector<std::string>{"The ground truth is read as 8 × disparity."});
}

TEST(StereoProblem, NamesWhatIsWrongWithAPair) {
  EXPECT_TRUE(Build(Motorcycle("motorcycle-right.png", "motorcycle-left.png"))
                  ->notes.at(0)
                  .starts_with("Left and right look swapped"));
  EXPECT_TRUE(Refuses([] { Build(Motorcycle("motorcycle-left.png", "camera.png")); }, "must be the same size"));
  Recipe recipe = Motorcycle("motorcycle-left.png", "motorcycle-right.png");
  Image lowered = ReadImage(recipe.inputs["right"]->bytes());
  std::ranges::rotate(lowered.values, lowered.values.begin() + ptrdiff_t{5} * 3 * lowered.width);
  recipe.inputs["right"] = File("lowered.png", WritePng(lowered));
  EXPECT_NE(Build(recipe)->notes.at(0).find("rectified"), std::string::npos);
}

TEST(RestoreProblem, CostsFollowTheFormulaAndTheMask) {
  const auto problem = Build({.problem = "restore", .inputs = {{"image", Row({10, 20})}, {"mask", Row({255, 0})}}});
  const GridMrf& model = *ModelAs<GridMrf>(problem->model);
  EXPECT_EQ(model.Unary(0, 200), 190);
  EXPECT_EQ(UnaryCosts(model, {1, 0}), std::vector<double>(256, 0));
}

TEST(RestoreProblem, NoiseFollowsTheSeedAndSolvingRemovesIt) {
  const auto noisy = [](uint32_t seed) {
    return Build({.problem = "restore", .seed = seed})->scene.pictures[0].image->values;
  };
  EXPECT_TRUE(noisy(1) == noisy(1));
  EXPECT_FALSE(noisy(1) == noisy(2));
  const Snapshot result = RunToEnd({.problem = "restore", .solver = "bp", .solver_options = {{"iterations", 5.0}}});
  EXPECT_NEAR(result.scores[1].value, 20 * std::log10(255.0 / 20), 0.5);
  EXPECT_GT(result.scores[0].value, result.scores[1].value + 4);
}

TEST(RestoreProblem, ALargePictureIsScaledToTheMemoryAndSaysSo) {
  // A weight that no small unit divides, so that the solver needs its widest lanes.
  const Snapshot result = RunToEnd({.problem = "restore",
                                    .inputs = {{"image", File("big.png", WritePng(Image(640, 480)))}},
                                    .problem_options = {{"fit-megabytes", 100.0}, {"weight", 0.61803}},
                                    .solver = "bp",
                                    .solver_options = {{"iterations", 0.0}}});
  EXPECT_TRUE(result.problem->notes.at(0).starts_with("Scaled from 640×480 to "));
  EXPECT_LT(result.state_bytes, 110e6);
}

}  // namespace
}  // namespace mrf
