// A grid model, converted once to the lanes that its messages use. Clones of a solver share it.
#pragma once

#include <vector>

#include "model/model.h"
#include "solvers/messages/encoding.h"
#include "solvers/messages/kernels.h"
#include "solvers/messages/layout.h"

namespace mrf {

template <class T>
struct LaneModel {
  LaneModel(GridPointer source, const Encoding& chosen, ThreadPool& pool);

  // A stencil that reads the unary and the edge weights, where the kernels expect them.
  Stencil<T> NewStencil() const { return {.shift = kernels.shift, .reads = {{&unary}, {&weights}}}; }
  PixelRange all_pixels() const { return {0, model->pixels()}; }
  size_t bytes() const { return unary.bytes() + weights.bytes(); }

  // One pixel's values, in the model's own units.
  std::vector<double> Energies(const Field<T>& field, Pixel pixel) const;
  std::vector<double> Energies(const std::vector<T>& values) const;
  // From a field of depth 1.
  Labelling ToLabelling(const Field<T>& labels, ThreadPool& pool) const;

  GridPointer model;
  Encoding encoding;
  Kernels<T> kernels;
  Layout layout;
  LanePrior<T> prior;
  Field<T> unary;    // less each pixel's least, and clamped
  Field<T> weights;  // the factor on the prior in each direction; 0 where there is no edge
};

}  // namespace mrf
