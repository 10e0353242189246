#include "model/model_card.h"

#include <cmath>
#include <numeric>
#include <set>

namespace mrf {
namespace {

// Entries that came through a logarithm are equal only up to rounding.
bool AtMost(double low, double high) {
  return low <= high || (low < kInfinity && low - high <= 1e-12 * (1 + std::abs(high)));
}
bool Same(double a, double b) { return AtMost(a, b) && AtMost(b, a); }

bool IsConvex(const std::vector<double>& energies, int labels) {
  for (int a = 1; a < labels; ++a) {
    for (int b = 1; b < labels; ++b) {
      if (!Same(energies[a * labels + b], energies[(a - 1) * labels + b - 1])) return false;
    }
  }
  return IsSubmodular(energies, labels);
}

bool IsMetric(const std::vector<double>& energies, int labels) {
  const auto at = [&](int a, int b) { return energies[a * labels + b]; };
  for (int a = 0; a < labels; ++a) {
    for (int b = 0; b < labels; ++b) {
      if (!Same(at(a, a), at(0, 0)) || !Same(at(a, b), at(b, a)) || !AtMost(at(0, 0), at(a, b))) return false;
      for (int c = 0; c < labels; ++c) {
        if (!AtMost(at(a, c) + at(0, 0), at(a, b) + at(b, c))) return false;
      }
    }
  }
  return true;
}

Structure StructureOf(const FactorGraph& graph, int order) {
  if (order < 2) return Structure::kIndependent;
  const auto neighbours = graph.Neighbours();
  if (IsForest(graph)) {
    const bool branches =
        order > 2 || std::ranges::any_of(neighbours, [](const auto& list) { return list.size() > 2; });
    return branches ? Structure::kTree : Structure::kChain;
  }
  // A grid, if the variables are numbered in rows.
  const int width = neighbours[0].empty() ? 0 : neighbours[0].back();
  if (order > 2 || width < 2 || graph.size() % width != 0) return Structure::kGeneral;
  for (int variable = 0; variable < graph.size(); ++variable) {
    std::vector<int> expected;
    if (variable >= width) expected.push_back(variable - width);
    if (variable % width > 0) expected.push_back(variable - 1);
    if (variable % width + 1 < width) expected.push_back(variable + 1);
    if (variable + width < graph.size()) expected.push_back(variable + width);
    if (neighbours[variable] != expected) return Structure::kGeneral;
  }
  return Structure::kGrid;
}

ModelCard Describe(const FactorGraph& graph) {
  ModelCard card{
      .variables = graph.size(), .fewest_labels = graph.Labels(0), .submodular = true, .convex = true, .metric = true};
  for (const Variable& variable : graph.variables) {
    card.fewest_labels = std::min(card.fewest_labels, variable.labels);
    card.most_labels = std::max(card.most_labels, variable.labels);
    card.log10_states += std::log10(variable.labels);
  }
  std::set<std::vector<double>> distinct;
  for (const Factor& factor : graph.factors) {
    const auto size = static_cast<double>(factor.energies.size());
    card.order = std::max(card.order, static_cast<int>(factor.scope.size()));
    card.parameters += size;
    if (factor.scope.size() > 1) card.bp_operations += size * static_cast<double>(factor.scope.size());
    if (distinct.insert(factor.energies).second) card.shared_parameters += size;
    if (factor.scope.size() != 2) continue;
    const int columns = graph.Labels(factor.scope[1]);
    const bool is_square = graph.Labels(factor.scope[0]) == columns;
    card.submodular = *card.submodular && IsSubmodular(factor.energies, columns);
    card.convex = *card.convex && is_square && IsConvex(factor.energies, columns);
    card.metric = *card.metric && is_square && IsMetric(factor.energies, columns);
  }
  if (card.order != 2) card.submodular = card.convex = card.metric = std::nullopt;
  card.structure = StructureOf(graph, card.order);
  card.exact_solvers = {"exact", "ilp"};
  return card;
}

ModelCard Describe(const GridMrf& model) {
  ModelCard card = DescribePicture(model.width, model.height, model.labels, model.neighbours);
  card.variables = model.pixels();
  if (model.edge_cost) {
    card.shared_parameters = card.parameters;
    return card;
  }
  const Prior& prior = model.prior;
  const bool is_flat = prior.Cost(0, model.labels - 1) == 0;
  card.convex = card.metric = model.HasAttractivePrior() || is_flat;
  for (int distance = 2; distance < model.labels && !is_flat; ++distance) {
    card.convex =
        *card.convex && AtMost(2 * prior.Shape(distance - 1), prior.Shape(distance - 2) + prior.Shape(distance));
    card.metric = *card.metric && AtMost(prior.Shape(distance), prior.Shape(distance - 1) + prior.Shape(1));
  }
  card.submodular = card.convex;
  return card;
}

}  // namespace

bool IsSubmodular(const std::vector<double>& energies, int columns) {
  for (size_t entry = columns; entry < energies.size(); ++entry) {
    if (entry % columns == 0) continue;
    if (!AtMost(energies[entry - columns - 1] + energies[entry], energies[entry - columns] + energies[entry - 1]))
      return false;
  }
  return true;
}

// A factor closes a cycle if two of its variables are already connected.
bool IsForest(const FactorGraph& graph) {
  std::vector<int> parents(graph.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto root = [&](int variable) {
    while (parents[variable] != variable) variable = parents[variable] = parents[parents[variable]];
    return variable;
  };
  for (const Factor& factor : graph.factors) {
    for (size_t slot = 1; slot < factor.scope.size(); ++slot) {
      if (root(factor.scope[0]) == root(factor.scope[slot])) return false;
      parents[root(factor.scope[slot])] = root(factor.scope[0]);
    }
  }
  return true;
}

ModelCard DescribePicture(double width, double height, int labels, int neighbours) {
  const double edges =
      (width - 1) * height + width * (height - 1) + (neighbours == 8 ? 2 * (width - 1) * (height - 1) : 0);
  const double table = static_cast<double>(labels) * labels;
  return {.fewest_labels = labels,
          .most_labels = labels,
          .order = 2,
          .structure = std::min(width, height) == 1 ? Structure::kChain : Structure::kGrid,
          .neighbours = neighbours,
          .log10_states = width * height * std::log10(labels),
          .parameters = width * height * labels + edges * table,
          .shared_parameters = width * height * labels + table,
          .bp_operations = 2 * edges * table};
}

ModelCard DescribeModel(const Model& model) {
  ModelCard card = std::visit([](const auto& held) { return Describe(*held); }, model);
  if (card.is_forest()) card.exact_solvers.insert(card.exact_solvers.end(), {"bp", "sum-product"});
  if (card.is_forest() && card.order <= 2) card.exact_solvers.emplace_back("trws");
  if (card.is_binary() && card.order <= 2 && card.submodular.value_or(card.order < 2))
    card.exact_solvers.emplace_back("cut");
  return card;
}

}  // namespace mrf
