// The SIMD kernels of the single-site solvers, with one site in each lane.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "solvers/sites/lattice.h"

namespace mrf {

// A run of sites as a kernel sees it. Every array starts at the run's first site.
struct Sites {
  // Energies go to the kernels as multiples of `unit`, a power of two, so that floats can hold any model's.
  Sites(const Lattice& lattice, const std::vector<float>& plane, const SiteRun& run, double unit, uint64_t random_key);

  int count;
  int labels;
  int neighbours;
  uint32_t first_pixel;
  uint64_t key;  // with the pixel, it decides every random number
  const float* own;
  std::array<const float*, 8> others{};
  std::array<const float*, 8> weights{};
  // The prior is weight · min(distance or distance², cap).
  float weight;
  float cap;
  bool squared;
};

// No difference of energies goes to a kernel larger than this, so that no sum overflows.
inline constexpr double kLargestLaneEnergy = 1e24;
inline float ToLaneEnergy(double energy) {
  return static_cast<float>(std::max(-kLargestLaneEnergy, std::min(energy, kLargestLaneEnergy)));
}

struct Verdicts {
  float* labels;   // may be Sites::own
  float* changes;  // ΔE where the proposal was accepted, else 0
  // For an explanation; null otherwise.
  float* probabilities = nullptr;
  float* draws = nullptr;
};

struct SiteKernels {
  // Another label, uniformly; or, if `borrow`, half the time a random neighbour's.
  void (*propose)(const Sites&, bool borrow, int32_t* proposals, int32_t* current);
  // The Metropolis rule. `other_changes` is the part of ΔE that does not come from the prior; `coldness` is unit / T.
  void (*judge)(const Sites&, const int32_t* proposals, const float* other_changes, float coldness, const Verdicts&);
};

SiteKernels GetSiteKernels();

}  // namespace mrf
