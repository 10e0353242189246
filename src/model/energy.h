#pragma once

#include <cstdint>
#include <vector>

namespace mrf {

using Label = uint16_t;
// One label for each variable. A grid's pixels are in rows, from the top.
using Labelling = std::vector<Label>;

// E(x) = U(x) + L(x, data), and P(x) = exp(−E(x)/T) / Z. An infinite energy is a hard constraint.
struct Energy {
  double likelihood = 0;
  double prior = 0;

  double total() const { return likelihood + prior; }
};

}  // namespace mrf
