// What the product refuses. docs/reference.md lists these figures.
#pragma once

#include <cstdint>

namespace mrf {

inline constexpr int kMaxLabels = 4096;
inline constexpr int64_t kMaxPicturePixels = 120'000'000;
inline constexpr int64_t kMaxPixelLabels = 1'000'000'000;
inline constexpr int64_t kMaxFileBytes = 2'000'000'000;
inline constexpr int kMaxVariables = 100'000;
inline constexpr int64_t kMaxTableEntries = int64_t{1} << 24;
inline constexpr int64_t kMaxPrintedMarginals = 250'000;
inline constexpr int kMaxNesting = 32;
inline constexpr int kMaxThreads = 64;

}  // namespace mrf
