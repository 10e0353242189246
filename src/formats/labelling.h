// Labellings as .npy, PNG or CSV files. Both functions throw InputError.
#pragma once

#include <string>
#include <string_view>

#include "model/model.h"

namespace mrf {

// The kind of file is told from its bytes. With two labels, 0/255 and ±1 are read as 0/1.
Labelling ReadLabelling(std::string_view bytes, const Model& model);

// A PNG's grey levels are the labels themselves.
std::string WriteLabelling(std::string_view extension, const Model& model, const Labelling& labels);

// Throws what WriteLabelling would, so that a long run is not wasted.
void CheckLabellingFormat(std::string_view extension, const Model& model);

}  // namespace mrf
