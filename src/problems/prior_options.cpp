#include "problems/prior_options.h"

#include <fmt/format.h>

#include "base/text.h"

namespace mrf {

GridMrf PriorOptions::NewModel(int64_t width, int64_t height, int64_t labels) const {
  CheckGridSize(width, height, labels);
  return {.width = static_cast<int>(width),
          .height = static_cast<int>(height),
          .labels = static_cast<int>(labels),
          .neighbours = neighbour_count(),
          .prior = {prior, weight, truncate},
          .temperature = temperature};
}

std::string PriorOptions::Formula() const {
  std::string shape = prior == PriorShape::kLinear ? "|xᵢ − xⱼ|" : "(xᵢ − xⱼ)²";
  if (truncate < kInfinity) shape = fmt::format("min({}, {})", shape, FormatNumber(truncate));
  return fmt::format("{} ∑ {}", FormatNumber(weight), prior == PriorShape::kPotts ? "[xᵢ ≠ xⱼ]" : shape);
}

}  // namespace mrf
