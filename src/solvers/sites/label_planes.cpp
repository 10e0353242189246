#include "solvers/sites/label_planes.h"

#include "solvers/sites/kernels.h"

namespace mrf {

LabelPlanes LabelPlanes::Unary(const Lattice& lattice, double unit, ThreadPool& pool) {
  const GridMrf& model = lattice.model();
  const double factor = model.unary_weight / unit;
  LabelPlanes planes(lattice);
  const auto convert = [&](const auto& stored, Pixel pixel) {
    const auto* costs = &stored[static_cast<size_t>(model.Index(pixel)) * model.labels];
    const double least = *std::min_element(costs, costs + model.labels);
    float* out = planes.At(lattice.Offset(pixel));
    for (int label = 0; label < model.labels; ++label)
      out[label * planes.stride()] = ToLaneRise(Array::Widen(costs[label]) - least, factor);
  };
  model.ForRows(pool, [&](int begin, int end) {
    std::visit(
        [&](const auto& stored) {
          for (int y = begin; y < end; ++y) {
            for (int x = 0; x < model.width; ++x) convert(stored, {x, y});
          }
        },
        model.unary->stored);
  });
  return planes;
}

}  // namespace mrf
