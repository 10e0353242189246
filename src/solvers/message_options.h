// The options that belief propagation has on grids and on tables alike.
#pragma once

#include "solvers/solver_type.h"

namespace mrf {

enum class StartingMessages { kZero, kRandom };

struct MessageOptions {
  int iterations = 30;
  StartingMessages start = StartingMessages::kZero;
  double damping = 0;
};

template <class Options>
OptionTable<Options>& AddMessageOptions(OptionTable<Options>& table) {
  return table.Add(&Options::iterations, IterationsOption())
      .Add(&Options::start, {.key = "start",
                             .label = "Start",
                             .help = "What the messages hold before the first is sent.",
                             .choices = {"zero", "random"},
                             .placement = Placement::kAdvanced})
      .Add(&Options::damping, {.key = "damping",
                               .label = "Damping",
                               .help = "The share of the old message that is kept. It calms oscillation.",
                               .max = 0.99,
                               .placement = Placement::kAdvanced});
}

}  // namespace mrf
