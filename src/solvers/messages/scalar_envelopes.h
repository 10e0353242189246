// The envelopes whose control flow depends on the data, so that lanes cannot share it.
#pragma once

#include <cstddef>

#include "solvers/messages/kernels.h"

namespace mrf {

// out(b) = minₐ [h(a) + curvature·(a − b)²] in O(L), on values that lie `stride` apart.
template <class T>
void ParabolaEnvelope(const T* h, ptrdiff_t stride, int labels, T curvature, T* out);

// The message from `pixel` on the model's own costs, less its minimum, which is returned. 0 if there is no such edge.
// At a temperature, it is the sum-product message.
double GeneralEnvelope(const LanePrior<double>& prior, Pixel pixel, int direction, const double* h, double* out,
                       double temperature = 0);

// Adds each label's cost against a neighbour's, if there is such a neighbour.
void AddPairCosts(const LanePrior<double>& prior, Pixel pixel, int direction, int other, double* costs);

}  // namespace mrf
