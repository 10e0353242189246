#pragma once

#include <string>
#include <string_view>

namespace mrf {

// Both throw InputError.
std::string ReadFile(const std::string& path);
// Writes beside the path and then renames, so that a failure leaves no half-written file.
void WriteFile(const std::string& path, std::string_view bytes);

// In lower case, with the dot.
std::string Extension(const std::string& path);

}  // namespace mrf
