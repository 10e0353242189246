#include "experiment/experiment.h"

#include "experiment/input_slots.h"
#include "experiment/runner.h"
#include "experiment/saved.h"
#include "support.h"

namespace mrf {
namespace {

Recipe Dots(const std::string& solver) {
  return {.problem = "stereo", .preset = "dots", .solver = solver, .solver_options = {{"iterations", 6.0}}, .seed = 3};
}

Experiment Start(const Recipe& recipe, size_t checkpoint_bytes = 0) {
  return {recipe, {std::make_shared<ThreadPool>(1), Tracing::kForPlot, checkpoint_bytes}};
}

std::string Fingerprint(Experiment& experiment) {
  const Snapshot snapshot = experiment.Snap(Probe{Pixel{3, 4}});
  return DescribeExplanation(snapshot.next_step) + DescribeExplanation(snapshot.pixel) +
         fmt::format("{} {} {}", snapshot.cursor.step, snapshot.now.current_energy.total(), snapshot.trace.size());
}

RunnerStatus Settled(Runner& runner) {
  while (runner.status().busy) runner.Pump();
  return runner.status();
}

TEST(Experiment, SeekingAnywhereEqualsAFreshRunWhateverTheBudget) {
  Dice dice(41);
  for (const char* solver : {"bp", "anneal"}) {
    for (const size_t budget : {0, 300'000, 100'000'000}) {
      Experiment wanderer = Start(Dots(solver), budget);
      for (int trial = 0; trial < 15; ++trial) {
        const int step = dice.Between(0, 4500);
        wanderer.Seek(step);
        Experiment fresh = Start(Dots(solver));
        fresh.Advance(step);
        ASSERT_EQ(Fingerprint(wanderer), Fingerprint(fresh));
      }
    }
  }
}

TEST(Experiment, BackUndoesEachUnit) {
  Experiment experiment = Start(Dots("bp"), 1'000'000);
  experiment.Advance(Unit::kIteration);
  for (const Unit unit : {Unit::kIteration, Unit::kSweep, Unit::kStep}) {
    const std::string before = Fingerprint(experiment);
    experiment.Advance(unit);
    EXPECT_NE(Fingerprint(experiment), before);
    experiment.Back(unit);
    EXPECT_EQ(Fingerprint(experiment), before);
  }
}

TEST(Checkpoints, StayWithinTheBudgetAndKeepTheNearest) {
  const auto solver = MakeSolver("bp", MakeGrid(8, 8, 2, {}, [] { return 0; }));
  Checkpoints checkpoints(4 * solver->bytes());
  for (int i = 0; i < 50; ++i) {
    solver->Advance(10);
    checkpoints.Keep(*solver);
  }
  EXPECT_EQ(checkpoints.size(), 4);
  EXPECT_EQ(checkpoints.Before(499)->cursor().step, 490);
}

TEST(Saved, ReplaysToTheSameState) {
  Experiment original = Start(Dots("anneal"));
  original.Advance(1234);
  const SavedExperiment saved = ReadSaved(WriteSaved({original.recipe(), 1234}));
  Experiment replayed = Start(saved.recipe);
  replayed.Seek(saved.step);
  EXPECT_EQ(Fingerprint(replayed), Fingerprint(original));
}

TEST(Saved, SaysWhatIsWrong) {
  EXPECT_TRUE(Refuses([] { ReadSaved("[1]"); }, "not a saved experiment"));
  EXPECT_TRUE(Refuses([] { ReadSaved(R"({"format": "mrf-playground", "version": 99})"); }, "version 99"));
  EXPECT_TRUE(Refuses([] { ReadSaved(WriteSaved({Dots("bp")}).substr(0, 200)); }, "damaged"));
}

TEST(Runner, StepsPlaysAndRewinds) {
  Runner runner(2);
  runner.Load(Dots("bp"), {}, false);
  runner.Advance(Unit::kIteration);
  runner.Advance(Unit::kSweep);
  runner.Advance(Unit::kStep);
  runner.Advance(Unit::kStep);
  runner.Back(Unit::kStep);
  const Cursor cursor = Settled(runner).snapshot->cursor;
  EXPECT_EQ((std::array<int64_t, 3>{cursor.iteration, cursor.sweep, cursor.offset}), (std::array<int64_t, 3>{1, 1, 1}));
  runner.SetPace({Pace::Kind::kFull});
  runner.Play();
  EXPECT_EQ(Settled(runner).snapshot->stop_reason, "iterations");
  runner.Reset();
  EXPECT_EQ(Settled(runner).snapshot->cursor.step, 0);
}

TEST(Runner, ARefusedRecipeLeavesTheWorkAlone) {
  Runner runner(1);
  runner.Load(Dots("bp"), {.sweeps = 2}, false);
  const auto before = Settled(runner).snapshot;
  const int load = runner.Load({.problem = "restore", .inputs = {{"image", File("notes.txt", "hello")}}}, {}, false);
  const RunnerStatus status = Settled(runner);
  EXPECT_EQ(status.load, load);
  EXPECT_TRUE(status.error.starts_with("cannot read notes.txt"));
  EXPECT_EQ(status.snapshot->cursor, before->cursor);
  EXPECT_EQ(status.snapshot->answer.labels, before->answer.labels);
}

TEST(InputSlots, FilesFindTheirPlaces) {
  const auto place = [](Recipe recipe, const std::vector<std::string>& names) {
    std::vector<InputPointer> files;
    files.reserve(names.size());
    for (const std::string& name : names) files.push_back(File(name, ""));
    return WithFiles(std::move(recipe), "", files);
  };
  const auto slots = [](const Recipe& recipe) {
    std::string text;
    for (const auto& [key, file] : recipe.inputs) text += key + "=" + file->name() + " ";
    return text;
  };
  const Recipe stereo{.problem = "stereo"};
  EXPECT_EQ(slots(place(stereo, {"im1.png", "disp0.pfm", "im0.png"})), "left=im0.png right=im1.png truth=disp0.pfm ");
  EXPECT_EQ(slots(place(stereo, {"a_R.png", "b_L.png"})), "left=b_L.png right=a_R.png ");
  EXPECT_EQ(slots(place(place(stereo, {"z.png"}), {"a.png"})), "left=z.png right=a.png ");
  EXPECT_EQ(slots(place(place(stereo, {"a.png", "b.png", "gt.png"}), {"c.png"})), "left=c.png ");
  EXPECT_EQ(slots(place({.problem = "restore"}, {"clean.png"})), "image=clean.png ");
  EXPECT_TRUE(Refuses([&] { place(stereo, {"a", "b", "c", "d"}); }, "at most 3 files"));
}

}  // namespace
}  // namespace mrf
