#pragma once

#include <map>
#include <string_view>

namespace mrf {

// Files compiled into the program by mrf_embed in CMake: name → bytes.
using EmbeddedFiles = std::map<std::string_view, std::string_view>;

}  // namespace mrf
