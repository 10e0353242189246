#include "experiment/marginal_maps.h"

#include <cmath>

namespace mrf {

void AddMarginalMaps(const Problem& problem, const Marginals& marginals, std::optional<int> label, ThreadPool& pool,
                     std::vector<Map>& maps) {
  if (marginals.empty()) return;
  const GridMrf& model = *ModelAs<GridMrf>(problem.model);
  if (label >= model.labels) label.reset();
  const auto scale = static_cast<float>(problem.scene.value_per_label);
  const auto first = std::make_shared<Plane>(model.width, model.height);
  const auto entropy = std::make_shared<Plane>(model.width, model.height);
  model.ForRows(pool, [&](int begin, int end) {
    for (int pixel = begin * model.width; pixel < end * model.width; ++pixel) {
      const float* marginal = &marginals[static_cast<size_t>(pixel) * model.labels];
      float mean = 0;
      for (int value = 0; value < model.labels; ++value) {
        if (marginal[value] < 1e-5F) continue;
        mean += marginal[value] * static_cast<float>(value);
        entropy->values[pixel] -= marginal[value] * std::log2(marginal[value]);
      }
      first->values[pixel] = label ? marginal[*label] : scale * mean;
    }
  });
  const auto largest = static_cast<float>(std::max(model.labels, 2));
  maps.push_back(label ? Map{"Marginal", fmt::format("P(label {})", *label), first}
                       : Map{"Marginal", "mean " + problem.scene.quantity, first, scale * (largest - 1), true});
  maps.push_back({"Uncertainty", "entropy, bits", entropy, std::log2(largest)});
}

}  // namespace mrf
