#pragma once

#include <algorithm>
#include <array>
#include <bit>

namespace mrf {

template <class T>
T LoadValue(const char* bytes, std::endian order) {
  std::array<char, sizeof(T)> copy{};
  std::copy_n(bytes, sizeof(T), copy.begin());
  if (order != std::endian::native) std::ranges::reverse(copy);
  return std::bit_cast<T>(copy);
}

}  // namespace mrf
