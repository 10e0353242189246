// Random numbers are hashes of (seed, step, site), so any of them can be drawn in any order, on any thread.
#pragma once

#include <cmath>
#include <cstdint>

#include "base/math.h"

namespace mrf {

// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
constexpr uint64_t Scramble(uint64_t bits) {
  bits += 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

constexpr uint64_t Hash(uint64_t seed, uint64_t step, uint64_t site = 0) {
  return Scramble(Scramble(Scramble(seed) ^ step) ^ site);
}

// In [0, 1).
constexpr double Uniform(uint64_t hash) { return static_cast<double>(hash >> 11) * 0x1p-53; }

// In [0, count).
constexpr int UniformBelow(uint64_t hash, int count) { return static_cast<int>(Uniform(hash) * count); }

// Standard normal, by Marsaglia's polar method.
inline double Gaussian(uint64_t hash) {
  for (;; hash = Scramble(hash + 1)) {
    const double u = 2 * Uniform(hash) - 1;
    const double v = 2 * Uniform(Scramble(hash)) - 1;
    const double square = u * u + v * v;
    if (square > 0 && square < 1) return u * std::sqrt(-2 * Log(square) / square);
  }
}

}  // namespace mrf
