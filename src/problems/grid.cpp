// Any grid model whose unary costs the user has computed.

#include <fmt/ranges.h>

#include "base/error.h"
#include "problems/prior_options.h"
#include "problems/problem.h"

namespace mrf {
namespace {

Problem Build(const PriorOptions& options, const ProblemContext& context) {
  const auto unary = context.Input<Array>("unary");
  const std::vector<int64_t>& shape = unary->shape;
  if (shape.size() != 3) {
    throw InputError("the unary costs must have the shape height × width × labels, not ({})", fmt::join(shape, ", "));
  }
  GridMrf model = options.NewModel(shape[1], shape[0], shape[2]);
  model.unary = unary;
  CheckUnary(model);
  return {.model = std::make_shared<const GridMrf>(std::move(model)), .formula = {"∑ unary(i, xᵢ)", options.Formula()}};
}

}  // namespace

ProblemType GridProblem() {
  OptionTable<PriorOptions> table;
  return DefineProblem(
      {.name = "grid",
       .title = "Cost volume",
       .summary = "A grid with unary costs from a NumPy array.",
       .inputs = {{"unary", "Costs", "A .npy array of height × width × labels. +inf forbids a label.",
                   InputKind::kArray}},
       .presets = {{"small", "Three classes on 6×3 pixels", {{"unary", "small-labelling.npy"}}, {{"weight", 10.0}}}}},
      AddPriorOptions(table), Build);
}

}  // namespace mrf
