#include "solvers/solver.h"

namespace mrf {

Solver::Solver(SolverContext context, int iteration_limit)
    : context_(std::move(context)), iteration_limit_(iteration_limit) {
  if (iteration_limit == 0) Finish("iterations");
}

void Solver::Plan(std::vector<Sweep> sweeps) {
  sweeps_ = std::move(sweeps);
  if (sweeps_.empty()) Finish("exact");
}

void Solver::Advance(int64_t steps, double seconds) {
  advancing_ = {};
  seconds_allowed_ = seconds;
  while (steps > 0 && !finished()) {
    const int64_t taken =
        Run(cursor_.offset, cursor_.offset + std::min(steps, StepsLeft(Unit::kSweep))) - cursor_.offset;
    steps -= taken;
    cursor_.step += taken;
    cursor_.offset += taken;
    if (cursor_.offset < sweeps_[cursor_.sweep].steps) break;
    cursor_.offset = 0;
    ++cursor_.sweeps;
    if (++cursor_.sweep < std::ssize(sweeps_)) continue;
    cursor_.sweep = 0;
    ++cursor_.iteration;
    EndIteration();
    if (!finished() && cursor_.iteration >= iteration_limit_) Finish("iterations");
  }
}

int64_t Solver::StepsLeft(Unit unit) const {
  if (finished()) return 0;
  if (unit == Unit::kStep) return 1;
  int64_t steps = -cursor_.offset;
  const int64_t end = unit == Unit::kSweep ? cursor_.sweep + 1 : std::ssize(sweeps_);
  for (int sweep = cursor_.sweep; sweep < end; ++sweep) steps += sweeps_[sweep].steps;
  return steps;
}

}  // namespace mrf
