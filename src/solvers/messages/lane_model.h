// A grid model, converted once to the lanes that its messages use. Clones of a solver share it.
#pragma once

#include <optional>
#include <vector>

#include "model/model.h"
#include "solvers/messages/encoding.h"
#include "solvers/messages/kernels.h"
#include "solvers/messages/layout.h"

namespace mrf {

template <class T>
struct LaneModel {
  LaneModel(const GridPointer& source, const Encoding& chosen, ThreadPool& pool);

  // Keeps only `count` labels for each pixel: lists[pixel · count + i].
  LaneModel(const GridPointer& source, const Encoding& chosen, int count, const Labelling& lists, ThreadPool& pool);

  // A stencil that reads the unary and the edge weights, where the kernels expect them.
  Stencil<T> NewStencil() const { return {.shift = kernels.shift, .reads = {{&unary}, {&weights}}}; }
  PixelRange all_pixels() const { return {0, model->pixels()}; }
  size_t bytes() const { return unary.bytes() + weights.bytes() + (shortlists ? shortlists->bytes() : 0); }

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
  std::optional<Field<T>> shortlists;
  double least_unary = 0;  // the sum of what was taken out of the unary

 private:
  LaneModel(GridPointer source, const Encoding& chosen, ThreadPool& pool, int labels);
};

}  // namespace mrf
