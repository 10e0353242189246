// What kind of model this is, which decides how hard it is to solve.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/model.h"

namespace mrf {

enum class Structure { kIndependent, kChain, kTree, kGrid, kGeneral };

struct ModelCard {
  int variables = 0;
  int fewest_labels = 0;
  int most_labels = 0;
  int order = 1;  // the most variables in one factor
  Structure structure = Structure::kGeneral;
  int neighbours = 0;  // of a grid

  // Of the pairwise tables; nothing where the question does not apply.
  std::optional<bool> submodular;  // E(a, b) + E(a + 1, b + 1) ≤ E(a, b + 1) + E(a + 1, b)
  std::optional<bool> convex;      // a convex function of a − b
  std::optional<bool> metric;      // up to a constant

  // The sizes that show how compact an MRF is.
  double log10_states = 0;
  double parameters = 0;         // with a table for every factor
  double shared_parameters = 0;  // with equal tables stored once
  double bp_operations = 0;      // in one iteration, with no fast envelope

  bool is_binary() const { return most_labels <= 2; }
  bool is_forest() const { return structure <= Structure::kTree; }
  // The solvers whose answer is certain to be exact.
  std::vector<std::string> exact_solvers;
};

ModelCard DescribeModel(const Model& model);
// A 4-neighbour picture of any size, for its sizes alone.
ModelCard DescribePicture(double width, double height, int labels, int neighbours = 4);

bool IsForest(const FactorGraph& graph);
// A table over two variables; infinite entries are allowed.
bool IsSubmodular(const std::vector<double>& energies, int columns);

}  // namespace mrf
