#pragma once

#include <memory>
#include <type_traits>
#include <variant>
#include <vector>

#include "model/factor_graph.h"
#include "model/grid_mrf.h"

namespace mrf {

using GridPointer = std::shared_ptr<const GridMrf>;
using GraphPointer = std::shared_ptr<const FactorGraph>;
using Model = std::variant<GridPointer, GraphPointer>;

// In the order of Model's alternatives.
enum class ModelKind { kGrid, kGraph };
template <class Kind>
inline constexpr ModelKind kKindOf = std::is_same_v<Kind, GridMrf> ? ModelKind::kGrid : ModelKind::kGraph;

// Null if the model is of another kind.
template <class Kind>
const Kind* ModelAs(const Model& model) {
  const auto* held = std::get_if<std::shared_ptr<const Kind>>(&model);
  return held ? held->get() : nullptr;
}

inline Energy Evaluate(const Model& model, const Labelling& labelling, ThreadPool& pool) {
  if (const auto* grid = ModelAs<GridMrf>(model)) return grid->Evaluate(labelling, pool);
  return std::get<GraphPointer>(model)->Evaluate(labelling);
}

inline int LabelCount(const Model& model, int variable) {
  if (const auto* grid = ModelAs<GridMrf>(model)) return grid->labels;
  return std::get<GraphPointer>(model)->Labels(variable);
}

// The shape of a labelling as an array: height × width, or the number of variables.
inline std::vector<int64_t> LabellingShape(const Model& model) {
  if (const auto* grid = ModelAs<GridMrf>(model)) return {grid->height, grid->width};
  return {std::get<GraphPointer>(model)->size()};
}

}  // namespace mrf
