// Owns the experiment on a thread of its own, advances it in short slices and publishes snapshots. No method waits for
// the solver. In a build without threads, the caller pumps it once a frame.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

#include "base/stopwatch.h"
#include "experiment/experiment.h"

namespace mrf {

// How fast playing goes.
struct Pace {
  enum class Kind {
    kGathering,  // slow enough to see the first sweeps, then faster and faster
    kSteps,
    kSweeps,
    kFull,
  };
  Kind kind = Kind::kGathering;
  double per_second = 0;
};

// Where a newly loaded recipe goes.
struct Destination {
  static constexpr int64_t kEnd = std::numeric_limits<int64_t>::max();
  int64_t sweeps = 0;
  int64_t steps = 0;  // into the next sweep
};

enum class ErrorKind { kOther, kIncompleteInput, kObjection };

struct RunnerStatus {
  std::shared_ptr<const Snapshot> snapshot;
  bool playing = false;
  bool busy = false;  // more will be published

  // The last Load that was dealt with, and why it was refused. A refusal leaves the experiment as it was.
  int load = 0;
  std::string error;
  ErrorKind error_kind = ErrorKind::kOther;

  bool operator==(const RunnerStatus&) const = default;
};

class Runner {
 public:
  explicit Runner(int threads);
  ~Runner();
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;

  // Returns the number that RunnerStatus::load will have. A Load that is still waiting is replaced.
  int Load(Recipe recipe, Destination destination, bool play);
  void Play();
  void Pause();
  void SetPace(Pace pace);
  void Advance(Unit unit);
  void Back(Unit unit);
  // To a step of the present sweep, earlier or later.
  void GoTo(int64_t offset);
  void Reset();
  void SetProbe(Probe probe);

  RunnerStatus status() const;
  // Works for about a slice, if there is no thread to do it.
  void Pump();

 private:
  struct Command {
    std::function<void()> run;
    bool is_load = false;
  };
  void Post(std::function<void()> run, bool is_load = false);
  void Loop();

  // On the runner's thread.
  void Work();
  void Replace(const Recipe& recipe);
  void SetPlaying(bool playing);
  bool IsMoving() const { return experiment_ && (working_.playing || destination_); }
  // Where the run will be once earlier presses have been carried out.
  Destination Heading();
  int64_t StepsWanted();
  void AdvanceSlice();
  void CatchUp(double seconds);
  void Publish();

  mutable std::mutex mutex_;
  std::condition_variable posted_;
  std::deque<Command> commands_;
  RunnerStatus published_;
  int loads_ = 0;
  bool quitting_ = false;

  // Only the runner's thread touches these.
  int threads_;
  std::shared_ptr<ThreadPool> pool_;
  std::unique_ptr<Experiment> experiment_;
  RunnerStatus working_;
  std::optional<Destination> destination_;
  Probe probe_;
  Pace pace_;
  Stopwatch since_paced_;
  double owed_steps_ = 0;
  double slice_steps_ = 0;
  bool is_waiting_ = false;  // no step is due, or the solver waits for something else
  bool has_news_ = false;
  Stopwatch since_published_;
  double publishing_seconds_ = 0;

  std::thread thread_;
};

}  // namespace mrf
