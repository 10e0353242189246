#pragma once

#include <string>
#include <vector>

#include "experiment/recipe.h"

namespace mrf {

// Puts files into a recipe's input slots. A single file goes to the slot `key`, if that is given. Otherwise names
// decide: "right.png" and "disp0.pfm" find their slots, and the rest fill the required ones in the order of their
// names. Throws InputError if there are too many.
Recipe WithFiles(Recipe recipe, const std::string& key, std::vector<InputPointer> files);

}  // namespace mrf
