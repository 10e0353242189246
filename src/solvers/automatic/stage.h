// One part of what `auto` does. Stages improve the same best labelling, one after another.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "solvers/best_labelling.h"

namespace mrf {

class Stage {
 public:
  virtual ~Stage() = default;

  virtual std::string name() const = 0;
  // Of the next iteration.
  virtual std::vector<Sweep> Sweeps() const = 0;
  // Returns false if it gave way after `seconds`, without having taken the step.
  virtual bool Step(int sweep, BestLabelling& best, ThreadPool& pool, double seconds) = 0;
  // Returns whether the stage has more to gain.
  virtual bool EndIteration(BestLabelling& best, ThreadPool& pool) = 0;
  virtual Explanation Explain(int sweep) const = 0;
  virtual std::unique_ptr<Stage> Clone() const = 0;
  virtual size_t bytes() const = 0;
};

// For a quadratic prior and convex unaries: real-valued labels, rounded. It must come first.
std::unique_ptr<Stage> MakeRelaxation(GridPointer model);

// TRW-S on the labels beside the best so far.
std::unique_ptr<Stage> MakeNudging(GridPointer model);

// TRW-S on all labels, with a share that rises and falls.
std::unique_ptr<Stage> MakeReweighting(GridPointer model);

// Any other solver, run until it stops.
std::unique_ptr<Stage> MakeDelegation(std::string name, GridPointer model, std::unique_ptr<Solver> solver);

// Tolerances are shares of the energy above the evidence's, so that a constant added to the costs changes nothing.
inline constexpr double kNegligibleGap = 1e-4;
inline constexpr double kNegligibleGain = 1e-4;

}  // namespace mrf
