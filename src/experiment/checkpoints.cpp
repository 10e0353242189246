#include "experiment/checkpoints.h"

#include <cmath>
#include <new>

namespace mrf {

void Checkpoints::Consider(const Solver& solver, double seconds) {
  constexpr double kUnnoticedSeconds = 0.03;
  constexpr double kBytesWorthASecond = 5e8;  // a tenth of the speed of copying
  seconds_since_copy_ += seconds;
  if (seconds_since_copy_ > std::max(kUnnoticedSeconds, static_cast<double>(solver.bytes()) / kBytesWorthASecond))
    Keep(solver);
}

void Checkpoints::Keep(const Solver& solver) {
  constexpr size_t kMostCopies = 64;
  const int64_t now = solver.cursor().step;
  const size_t room = std::min(byte_budget_ / solver.bytes(), kMostCopies);
  seconds_since_copy_ = 0;
  if (room == 0 || copies_.contains(now)) return;
  // Drop the copy that saves the least replay for its distance from here, so that copies are densest nearby.
  while (copies_.size() >= room) {
    int64_t previous = 0;
    int64_t dropped = 0;
    double least = kInfinity;
    for (const auto& [step, copy] : copies_) {
      const double worth = static_cast<double>(step - previous) / static_cast<double>(std::abs(now - step));
      if (worth < least) dropped = step;
      least = std::min(least, worth);
      previous = step;
    }
    copies_.erase(dropped);
  }
  try {
    copies_.emplace(now, solver.Clone());
  } catch (const std::bad_alloc&) {
    // Rewinding only gets slower.
    copies_.clear();
    byte_budget_ /= 2;
  }
}

const Solver* Checkpoints::Before(int64_t step) const {
  const auto after = copies_.upper_bound(step);
  return after == copies_.begin() ? nullptr : std::prev(after)->second.get();
}

}  // namespace mrf
