// Ways of looking at a table model that need no solver.
#pragma once

#include <optional>
#include <string>

#include "experiment/snapshot.h"
#include "ui/table/table_view.h"

namespace mrf {

// Keeps what is slow to work out, so it must be replaced when the model changes.
class AnalysisTabs {
 public:
  static void Temperature(Ui& ui, const Snapshot& snapshot);
  void Polynomial(Ui& ui, const Snapshot& snapshot);
  void Independence(Ui& ui, const Snapshot& snapshot, TableView& view);
  void Program(Ui& ui, const Snapshot& snapshot);

 private:
  std::optional<std::pair<std::string, std::string>> polynomials_;
  std::optional<IndependenceQuery> answered_;
  std::vector<int> path_;
  double dependence_ = 0;
  std::string program_;
};

}  // namespace mrf
