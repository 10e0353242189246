// The SIMD kernels of the single-site solvers, with one site in each lane.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

#include "solvers/sites/lattice.h"

namespace mrf {

// A run of sites as a kernel sees it. Every array starts at the run's first site.
struct Sites {
  // Energies go to the kernels as multiples of `unit`, a power of two, so that floats can hold any model's.
  Sites(const Lattice& lattice, const SiteRun& run, double unit);
  // With the labels of the sites and their neighbours.
  Sites(const Lattice& lattice, const std::vector<float>& plane, const SiteRun& run, double unit, uint64_t random_key);

  int count;
  int labels;
  int neighbours;
  uint32_t first_pixel;
  uint64_t key = 0;  // with the pixel, it decides every random number
  const float* own = nullptr;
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

// The same, but a forbidden label stays forbidden: no fall in the prior may pay for it.
inline float ToLaneRise(double energy, double factor) {
  return energy == kInfinity ? std::numeric_limits<float>::infinity() : ToLaneEnergy(energy * factor);
}

inline double UnitNear(double energy) { return std::ldexp(1.0, std::ilogb(energy)); }

// Of a float that holds one. WebAssembly's own conversion checks the range, at several times the cost.
inline int WholeNumber(float value) { return std::bit_cast<int>(value + 0x1p23F) & 0xffff; }

struct Verdicts {
  float* labels = nullptr;   // may be Sites::own
  float* changes = nullptr;  // ΔE where the proposal was accepted, else 0
  // For an explanation; null otherwise.
  float* probabilities = nullptr;
  float* draws = nullptr;
};

struct SiteKernels {
  // Another label, uniformly; or, if `borrow`, half the time a random neighbour's.
  void (*propose)(const Sites&, bool borrow, int32_t* proposals, int32_t* current);
  // The Metropolis rule. `other_changes` is the part of ΔE that does not come from the prior; `coldness` is unit / T.
  void (*judge)(const Sites&, const int32_t* proposals, const float* other_changes, float coldness, const Verdicts&);
  // The Metropolis rule for two labels, where the proposal is always the other one.
  void (*flip)(const Sites&, const float* costs, ptrdiff_t stride, float coldness, const Verdicts&);
  // Draws from P(label | neighbours), or at infinite coldness takes the cheapest. A site's costs lie `stride` apart.
  // The scratch holds 2 vectors a label.
  void (*choose)(const Sites&, const float* costs, ptrdiff_t stride, float coldness, float* scratch, const Verdicts&);
  // The mean-field update, with the same scratch. Sites::others points to the neighbours' beliefs.
  // Returns the largest change of a belief.
  float (*average)(const Sites&, const float* costs, ptrdiff_t stride, float coldness, float* scratch, float* beliefs);
};

SiteKernels GetSiteKernels();

}  // namespace mrf
