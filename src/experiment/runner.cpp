#include "experiment/runner.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.h"

namespace mrf {
namespace {

// Without threads a slice runs within a frame.
const double kSliceSeconds = HasThreads() ? 0.02 : 0.008;
constexpr double kFrameSeconds = 1.0 / 60;
constexpr double kPatienceSeconds = 0.2;
constexpr double kFirstSliceSteps = 2000;
constexpr size_t kCheckpointBytes = 500'000'000;

}  // namespace

Runner::Runner(int threads) : threads_(threads) {
  if (HasThreads()) thread_ = std::thread([this] { Loop(); });
}

Runner::~Runner() {
  Post([this] { quitting_ = true; });
  if (thread_.joinable()) thread_.join();
}

int Runner::Load(Recipe recipe, Destination destination, bool play) {
  const int load = ++loads_;
  Post(
      [this, load, recipe = std::move(recipe), destination, play] {
        working_.load = load;
        working_.error.clear();
        Replace(recipe);
        destination_ = destination;
        SetPlaying(play);
        // While a slider is dragged, each picture should be well on its way, not the noise of the first step.
        CatchUp(2 * kSliceSeconds);
      },
      /*is_load=*/true);
  return load;
}

void Runner::Play() {
  Post([this] {
    if (experiment_ && experiment_->solver().finished()) experiment_->Seek(0);
    SetPlaying(true);
  });
}

void Runner::Pause() {
  Post([this] {
    destination_.reset();
    SetPlaying(false);
  });
}

void Runner::SetPace(Pace pace) {
  Post([this, pace] {
    pace_ = pace;
    owed_steps_ = 0;
  });
}

void Runner::Advance(Unit unit) {
  Post([this, unit] {
    SetPlaying(false);
    if (!experiment_) return;
    const Solver& solver = experiment_->solver();
    if (solver.finished()) return;
    Destination to = Heading();
    const int64_t count = std::ssize(solver.sweeps());
    const int64_t sweep = (solver.cursor().sweep + to.sweeps - solver.cursor().sweeps) % count;
    if (unit != Unit::kStep || ++to.steps >= solver.sweeps()[sweep].steps) {
      to = {to.sweeps + (unit == Unit::kIteration ? count - sweep : 1)};
    }
    destination_ = to;
  });
}

void Runner::Back(Unit unit) {
  Post([this, unit] {
    SetPlaying(false);
    // What was asked for just before counts as done, unless it is long.
    CatchUp(kPatienceSeconds);
    destination_.reset();
    if (experiment_) experiment_->Back(unit);
  });
}

void Runner::GoTo(int64_t offset) {
  Pause();
  Post([this, offset] {
    if (experiment_)
      experiment_->Seek(experiment_->solver().cursor().step - experiment_->solver().cursor().offset + offset);
  });
}

void Runner::Reset() {
  Pause();
  Post([this] {
    if (experiment_) experiment_->Seek(0);
  });
}

void Runner::SetProbe(Probe probe) {
  Post([this, probe] { probe_ = probe; });
}

RunnerStatus Runner::status() const {
  const std::scoped_lock lock(mutex_);
  return published_;
}

void Runner::Post(std::function<void()> run, bool is_load) {
  const std::scoped_lock lock(mutex_);
  if (is_load && !commands_.empty() && commands_.back().is_load) commands_.pop_back();
  commands_.push_back({std::move(run), is_load});
  published_.busy = true;
  posted_.notify_one();
}

void Runner::Pump() {
  if (thread_.joinable()) return;
  const Stopwatch stopwatch;
  while (published_.busy) {
    Work();
    if (is_waiting_ || stopwatch.seconds() > kSliceSeconds) break;
  }
}

void Runner::Loop() {
  while (!quitting_) {
    std::unique_lock lock(mutex_);
    const auto has_commands = [this] { return !commands_.empty(); };
    if (!IsMoving()) {
      posted_.wait(lock, has_commands);
    } else if (is_waiting_) {
      posted_.wait_for(lock, std::chrono::duration<double>(kFrameSeconds / 2), has_commands);
    }
    lock.unlock();
    Work();
  }
}

void Runner::Work() {
  std::unique_lock lock(mutex_);
  Command command;
  if (!commands_.empty()) {
    command = std::move(commands_.front());
    commands_.pop_front();
  }
  lock.unlock();

  const auto fail = [this](const char* message, ErrorKind kind = ErrorKind::kOther) {
    working_.error = message;
    working_.error_kind = kind;
  };
  const auto attempt = [&](const auto& action) {
    try {
      action();
      return true;
    } catch (const IncompleteInput& error) {
      fail(error.what(), ErrorKind::kIncompleteInput);
    } catch (const SolverObjects& error) {
      fail(error.what(), ErrorKind::kObjection);
    } catch (const std::bad_alloc&) {
      fail("there is not enough memory; try a smaller picture or fewer labels");
    } catch (const std::exception& error) {
      fail(error.what());
    }
    return false;
  };
  has_news_ = has_news_ || command.run;
  if (command.run) attempt(command.run);
  const bool went_on = attempt([this] {
    if (IsMoving()) AdvanceSlice();
    // A snapshot can cost as much as a sweep, so a busy solver gives at most a fifth of its time to them.
    const bool is_due = since_published_.seconds() > std::max(kFrameSeconds, 4 * publishing_seconds_);
    if (has_news_ && experiment_ && (!IsMoving() || is_due)) Publish();
  });
  if (!went_on) {
    destination_.reset();
    working_.playing = false;
  }

  lock.lock();
  working_.busy = IsMoving() || !commands_.empty();
  published_ = working_;
}

// Whatever can refuse the recipe does so before the old experiment is given up.
void Runner::Replace(const Recipe& recipe) {
  if (!pool_) pool_ = std::make_shared<ThreadPool>(threads_);
  ExperimentOptions options{
      .pool = pool_, .tracing = Tracing::kForPlot, .checkpoint_bytes = kCheckpointBytes, .earlier = experiment_.get()};
  auto fresh = std::make_unique<Experiment>(recipe, options);
  options.earlier = nullptr;
  // A table can turn out to have no possible state.
  if (ModelAs<FactorGraph>(fresh->problem().model) != nullptr) fresh->Snap(probe_);
  const std::shared_ptr<const Snapshot> last = working_.snapshot;
  experiment_ = std::move(fresh);
  slice_steps_ = kFirstSliceSteps;
  try {
    experiment_->solver();
  } catch (const std::bad_alloc&) {
    experiment_.reset();
    if (last) experiment_ = std::make_unique<Experiment>(last->recipe, options);
    if (last) destination_ = Destination{last->cursor.sweeps, last->cursor.offset};
    throw;
  }
}

void Runner::SetPlaying(bool playing) {
  working_.playing = playing;
  since_paced_ = {};
  owed_steps_ = 0;
}

Destination Runner::Heading() {
  const Cursor& cursor = experiment_->solver().cursor();
  return destination_ && destination_->sweeps != Destination::kEnd ? *destination_
                                                                   : Destination{cursor.sweeps, cursor.offset};
}

void Runner::CatchUp(double seconds) {
  for (const Stopwatch waited; experiment_ && destination_ && waited.seconds() < seconds;) {
    AdvanceSlice();
    if (is_waiting_) return;
  }
}

int64_t Runner::StepsWanted() {
  const Solver& solver = experiment_->solver();
  const Cursor& cursor = solver.cursor();
  const int64_t rest_of_sweep = solver.StepsLeft(Unit::kSweep);
  if (destination_) {
    if (cursor.sweeps < destination_->sweeps) return rest_of_sweep;
    return cursor.sweeps > destination_->sweeps
               ? 0
               : std::clamp<int64_t>(destination_->steps - cursor.offset, 0, rest_of_sweep);
  }
  if (pace_.kind == Pace::Kind::kFull) return rest_of_sweep;

  const auto sweep = static_cast<double>(cursor.offset + rest_of_sweep);
  double rate = pace_.per_second;
  if (pace_.kind == Pace::Kind::kSweeps) rate *= sweep;
  if (pace_.kind == Pace::Kind::kGathering) rate = sweep * std::max(1.2, static_cast<double>(cursor.sweeps) - 3);
  // A solver that falls behind does not rush afterwards.
  owed_steps_ = std::min(owed_steps_ + rate * std::exchange(since_paced_, {}).seconds(), std::max(1.0, rate / 4));
  return std::min(static_cast<int64_t>(owed_steps_), rest_of_sweep);
}

void Runner::AdvanceSlice() {
  const int64_t wanted = std::min(StepsWanted(), static_cast<int64_t>(slice_steps_));
  const int64_t before = experiment_->solver().cursor().step;
  const Stopwatch stopwatch;
  experiment_->Advance(wanted, kSliceSeconds);
  const int64_t steps = experiment_->solver().cursor().step - before;
  if (steps == static_cast<int64_t>(slice_steps_) || stopwatch.seconds() > 2 * kSliceSeconds) {
    slice_steps_ =
        std::max(1.0, static_cast<double>(steps) * std::clamp(kSliceSeconds / stopwatch.seconds(), 0.5, 8.0));
  }
  has_news_ = has_news_ || steps > 0;
  is_waiting_ = steps == 0 && stopwatch.seconds() < kSliceSeconds / 2;
  if (destination_ && StepsWanted() == 0) {
    destination_.reset();
    SetPlaying(working_.playing);
  } else if (!destination_) {
    owed_steps_ = std::max(0.0, owed_steps_ - static_cast<double>(steps));
  }
  if (experiment_->solver().finished()) working_.playing = false;
}

void Runner::Publish() {
  const Stopwatch stopwatch;
  working_.snapshot = std::make_shared<Snapshot>(experiment_->Snap(probe_));
  publishing_seconds_ = stopwatch.seconds();
  since_published_ = {};
  has_news_ = false;
}

}  // namespace mrf
