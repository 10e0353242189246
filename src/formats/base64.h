#pragma once

#include <string>
#include <string_view>

namespace mrf {

std::string EncodeBase64(std::string_view bytes);
// Throws InputError.
std::string DecodeBase64(std::string_view text);

}  // namespace mrf
