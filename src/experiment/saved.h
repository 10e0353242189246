// Saved experiments: one JSON file with every option's value, the inputs themselves and the step reached.
#pragma once

#include <string>
#include <string_view>

#include "experiment/recipe.h"

namespace mrf {

struct SavedExperiment {
  Recipe recipe;
  int64_t step = 0;
};

std::string WriteSaved(const SavedExperiment& saved);
// Throws InputError.
SavedExperiment ReadSaved(std::string_view bytes);

}  // namespace mrf
