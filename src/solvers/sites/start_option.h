#pragma once

#include "base/options.h"

namespace mrf {

// For a member of type StartingLabels.
inline OptionSpec StartOption() {
  return {.key = "start",
          .label = "Start",
          .help = "Each pixel starts with its cheapest label, or with a random one.",
          .choices = {"evidence", "random"},
          .placement = Placement::kAdvanced};
}

}  // namespace mrf
