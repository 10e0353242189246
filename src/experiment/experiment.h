// A recipe being run: the problem, its solver, the energy so far, and the means to go back.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "experiment/checkpoints.h"
#include "experiment/snapshot.h"

namespace mrf {

enum class Tracing {
  kNone,
  kEveryIteration,
  kForPlot,  // each of the first sweeps, then fewer and fewer iterations
};

class Experiment;

struct ExperimentOptions {
  std::shared_ptr<ThreadPool> pool;
  Tracing tracing = Tracing::kNone;
  size_t checkpoint_bytes = 0;
  const Experiment* earlier = nullptr;  // whose facts are taken over, if it has the same model
};

struct Goal {
  std::optional<double> energy;
  int64_t step = std::numeric_limits<int64_t>::max();
};

class Experiment {
 public:
  // Throws InputError. The solver's memory is not taken until it is first needed.
  Experiment(const Recipe& recipe, ExperimentOptions options);

  const Recipe& recipe() const { return recipe_; }
  const Problem& problem() const { return *problem_; }
  const Solver& solver();

  // As Solver::Advance.
  void Advance(int64_t steps, double seconds = kInfinity);
  // To the end of the present step, sweep or iteration.
  void Advance(Unit unit) { Advance(solver().StepsLeft(unit)); }
  // To the start of the present one, or of the one before if it has not begun.
  void Back(Unit unit);
  void Seek(int64_t step);
  // Until the solver stops, the step is reached, or an iteration ends at or below the energy. `report` is called now
  // and then.
  void Run(const Goal& goal = {}, const std::function<void(const Cursor&)>& report = {});

  // With a probe, the snapshot also has the explanations, the further views and the facts.
  Snapshot Snap(const std::optional<Probe>& probe = {});

 private:
  // The answer at the present step, which costs about a sweep to find.
  struct Measurement {
    Answer answer;
    TracePoint point;
  };
  const Measurement& Measure();
  // Returns the steps taken.
  int64_t AdvanceWithinSweep(int64_t steps, double seconds);
  bool HasModelOf(const Recipe& other) const;
  bool IsTraced(const Cursor& cursor) const;

  Recipe recipe_;
  ExperimentOptions options_;
  const SolverType* solver_type_;
  std::shared_ptr<const Problem> problem_;
  std::unique_ptr<Solver> solver_;
  std::optional<Measurement> measured_;
  std::optional<int64_t> reached_stop_energy_;  // the step at which it did
  double seconds_ = 0;
  double unsaved_seconds_ = 0;  // of work that the checkpoints have not been told of
  std::vector<TracePoint> trace_;
  std::vector<Cursor> sweep_starts_;
  Checkpoints checkpoints_;
  std::shared_ptr<const ModelFacts> facts_;
};

}  // namespace mrf
