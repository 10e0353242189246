#pragma once

#include <optional>

#include "ui/table/table_view.h"

namespace mrf {

struct TableEdit {
  enum class Kind { kEntry, kRole, kDelete };
  Kind kind = Kind::kEntry;
  size_t factor = 0;
  size_t entry = 0;
  ControlEvent event;
};

// Every factor as a table of editable cells. Those that `state` uses are lit.
std::optional<TableEdit> FactorTables(Ui& ui, const FactorGraph& graph, const TableView& view, const Labelling& state);

}  // namespace mrf
