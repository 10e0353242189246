#pragma once

#include <string>
#include <string_view>

#include "model/model.h"

namespace mrf {

// A table model as .uai, its evidence as .evid, both as .json, or its integer program as .lp. Throws InputError.
std::string ExportModel(std::string_view extension, const Model& model);

}  // namespace mrf
