#pragma once

#include <optional>

#include "ui/table/table_view.h"

namespace mrf {

struct EntryEdit {
  size_t factor;
  size_t entry;
  ControlEvent event;
};

// Every factor as a table of editable cells. Those that `state` uses are lit.
std::optional<EntryEdit> FactorTables(Ui& ui, const FactorGraph& graph, const TableView& view, const Labelling& state);

}  // namespace mrf
