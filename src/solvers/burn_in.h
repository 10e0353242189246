#pragma once

#include "base/options.h"

namespace mrf {

// For a sampler's option, whose default is −1.
inline OptionSpec BurnInOption() {
  return {.key = "burn-in",
          .label = "Burn-in",
          .help = "Iterations that are not counted, while the sampler forgets its start. −1 is a tenth of them all.",
          .min = -1,
          .max = 1e9,
          .slider = {-1, 500}};
}

inline int BurnIn(int option, int iterations) { return option < 0 ? iterations / 10 : option; }

}  // namespace mrf
