// NumPy's .npy files.
#pragma once

#include <string>
#include <string_view>

#include "base/array.h"
#include "model/energy.h"

namespace mrf {

bool IsNpy(std::string_view bytes);
// Booleans, integers and floats of any size, byte order and memory order. Throws InputError.
Array ReadNpy(std::string_view bytes);
// As 32-bit integers.
std::string WriteNpy(const std::vector<int64_t>& shape, const Labelling& labels);
std::string WriteNpy(const std::vector<int64_t>& shape, const std::vector<float>& values);

}  // namespace mrf
