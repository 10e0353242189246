#include "experiment/experiment.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/error.h"
#include "base/stopwatch.h"
#include "experiment/catalogue.h"
#include "experiment/marginal_maps.h"

namespace mrf {

Experiment::Experiment(const Recipe& recipe, ExperimentOptions options)
    : recipe_(Resolve(recipe)),
      options_(std::move(options)),
      solver_type_(&FindSolver(recipe_.solver, FindProblem(recipe_.problem))),
      problem_(BuildProblem(recipe_, *options_.pool)),
      checkpoints_(options_.checkpoint_bytes) {
  if (options_.earlier != nullptr && options_.earlier->HasModelOf(recipe_)) facts_ = options_.earlier->facts_;
  options_.earlier = nullptr;
  if (const std::string objection = Objection(*solver_type_, problem_->model); !objection.empty())
    throw SolverObjects(objection);
}

bool Experiment::HasModelOf(const Recipe& other) const {
  return std::tie(recipe_.problem, recipe_.inputs, recipe_.problem_options, recipe_.seed) ==
         std::tie(other.problem, other.inputs, other.problem_options, other.seed);
}

const Solver& Experiment::solver() {
  if (solver_) return *solver_;
  const Stopwatch stopwatch;
  solver_ = solver_type_->create(problem_->model, recipe_.solver_options, {options_.pool, recipe_.seed});
  seconds_ = stopwatch.seconds();
  if (options_.tracing != Tracing::kNone && trace_.empty()) trace_.push_back(Measure().point);
  return *solver_;
}

void Experiment::Advance(int64_t steps, double seconds) {
  while (steps > 0 && !solver().finished()) {
    const int64_t wanted = std::min(steps, solver_->StepsLeft(Unit::kSweep));
    if (AdvanceWithinSweep(wanted, seconds) < wanted) return;
    steps -= wanted;
  }
}

int64_t Experiment::AdvanceWithinSweep(int64_t steps, double seconds) {
  const Cursor& cursor = solver_->cursor();
  if (options_.checkpoint_bytes > 0 && std::ssize(sweep_starts_) == cursor.sweeps) sweep_starts_.push_back(cursor);
  const int64_t before = cursor.step;
  const Stopwatch stopwatch;
  solver_->Advance(steps, seconds);
  const double took = stopwatch.seconds();
  seconds_ += took;
  unsaved_seconds_ += took;
  if (cursor.step == before) return 0;
  measured_.reset();
  if (cursor.offset == 0 && IsTraced(cursor) && cursor.step > trace_.back().step) trace_.push_back(Measure().point);
  checkpoints_.Consider(*solver_, std::exchange(unsaved_seconds_, 0));
  return cursor.step - before;
}

bool Experiment::IsTraced(const Cursor& cursor) const {
  if (options_.tracing == Tracing::kNone) return false;
  if (options_.tracing == Tracing::kEveryIteration) return cursor.between_iterations();
  constexpr unsigned kPointsADoubling = 64;
  const auto interval = static_cast<int>(std::bit_ceil(cursor.iteration / kPointsADoubling + 1));
  return cursor.iteration < 2 || (cursor.between_iterations() && cursor.iteration % interval == 0);
}

void Experiment::Back(Unit unit) {
  const int64_t now = solver().cursor().step;
  int64_t target = unit == Unit::kStep ? now - 1 : 0;
  for (const Cursor& start : sweep_starts_) {
    if (start.step < now && (unit == Unit::kSweep || start.sweep == 0)) target = std::max(target, start.step);
  }
  Seek(std::max<int64_t>(target, 0));
}

void Experiment::Seek(int64_t step) {
  const int64_t now = solver().cursor().step;
  const Solver* checkpoint = checkpoints_.Before(step);
  if (step < now || (checkpoint != nullptr && checkpoint->cursor().step > now)) {
    measured_.reset();
    solver_.reset();
    if (checkpoint != nullptr) solver_ = checkpoint->Clone();
  }
  if (step < now) {
    // One step back is usually followed by another, so keep a copy from the start of this sweep.
    const auto next = std::ranges::upper_bound(sweep_starts_, step, {}, &Cursor::step);
    if (next != sweep_starts_.begin() && std::prev(next)->step > solver().cursor().step) {
      Advance(std::prev(next)->step - solver().cursor().step);
      checkpoints_.Keep(*solver_);
    }
  }
  Advance(step - solver().cursor().step);
}

void Experiment::Run(const Goal& goal, const std::function<void(const Cursor&)>& report) {
  while (!solver().finished() && solver_->cursor().step < goal.step) {
    constexpr double kSecondsBetweenReports = 0.25;
    const int iteration = solver_->cursor().iteration;
    Advance(std::min(solver_->StepsLeft(Unit::kIteration), goal.step - solver_->cursor().step), kSecondsBetweenReports);
    if (report) report(solver_->cursor());
    if (!goal.energy || solver_->cursor().iteration == iteration || Measure().point.energy.total() > *goal.energy)
      continue;
    reached_stop_energy_ = solver_->cursor().step;
    return;
  }
}

const Experiment::Measurement& Experiment::Measure() {
  if (measured_) return *measured_;
  const Cursor cursor = solver_->cursor();
  const Stopwatch stopwatch;
  Answer answer = solver_->answer();
  TracePoint point{.step = cursor.step,
                   .iteration = static_cast<double>(cursor.iteration),
                   .energy = answer.energy ? *answer.energy : Evaluate(problem_->model, answer.labels, *options_.pool),
                   .lower_bound = answer.lower_bound,
                   .residual = answer.residual};
  constexpr size_t kTracedVariables = 6;
  for (size_t i = 0; i < std::min(answer.marginals.size(), kTracedVariables); ++i)
    point.beliefs.push_back(answer.marginals[i].back());
  point.current_energy = answer.current ? Evaluate(problem_->model, *answer.current, *options_.pool) : point.energy;
  if (!cursor.between_iterations()) {
    const std::vector<Sweep>& sweeps = solver_->sweeps();
    const double share = static_cast<double>(cursor.offset) / static_cast<double>(sweeps[cursor.sweep].steps);
    point.iteration += (cursor.sweep + share) / static_cast<double>(sweeps.size());
  }
  seconds_ += stopwatch.seconds();
  point.seconds = seconds_;
  return measured_.emplace(Measurement{std::move(answer), point});
}

Snapshot Experiment::Snap(const std::optional<Probe>& probe) {
  const Cursor cursor = solver().cursor();
  const auto& [answer, point] = Measure();
  Snapshot snapshot{.recipe = recipe_,
                    .problem = problem_,
                    .solver = solver_type_,
                    .cursor = cursor,
                    .sweeps = solver_->sweeps(),
                    .stop_reason = reached_stop_energy_ == cursor.step ? "stop-energy" : solver_->stop_reason(),
                    .method = solver_->method(),
                    .state_bytes = solver_->bytes(),
                    .answer = answer,
                    .now = point};
  if (problem_->score) snapshot.scores = problem_->score(answer.labels);
  snapshot.trace.assign(trace_.begin(), std::ranges::lower_bound(trace_, cursor.step, {}, &TracePoint::step));
  snapshot.trace.push_back(point);
  if (!probe) return snapshot;

  snapshot.next_step = solver_->finished() ? solver_->Conclude(*probe) : solver_->Explain(*probe);
  snapshot.diagram = solver_->Draw();
  const auto* grid = ModelAs<GridMrf>(problem_->model);
  snapshot.maps = solver_->Maps();
  if (grid != nullptr) AddMarginalMaps(*problem_, solver_->marginals(), probe->label, *options_.pool, snapshot.maps);
  if (grid != nullptr && probe->pixel && grid->Contains(*probe->pixel)) {
    snapshot.pixel = solver_->Inspect(*probe->pixel);
    if (!solver_->finished()) snapshot.step_of_pixel = solver_->StepOf(*probe->pixel);
  }
  if (!facts_) facts_ = std::make_shared<ModelFacts>(problem_->model, options_.pool);
  snapshot.facts = facts_;
  return snapshot;
}

}  // namespace mrf
