// Copies of a solver at earlier steps. Rewinding restores one and replays from there.
#pragma once

#include <map>
#include <memory>

#include "solvers/solver.h"

namespace mrf {

class Checkpoints {
 public:
  explicit Checkpoints(size_t byte_budget) : byte_budget_(byte_budget) {}

  // Keeps a copy if replaying `seconds` more of work would take well longer than copying.
  void Consider(const Solver& solver, double seconds);
  // Keeps a copy, and thins the others to stay within the budget.
  void Keep(const Solver& solver);
  // The latest at or before `step`, or null.
  const Solver* Before(int64_t step) const;
  size_t size() const { return copies_.size(); }

 private:
  size_t byte_budget_;
  double seconds_since_copy_ = 0;
  std::map<int64_t, std::unique_ptr<const Solver>> copies_;
};

}  // namespace mrf
