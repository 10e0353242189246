// The drawn graph: variables, factors, and the solver's messages or flow.
#pragma once

#include <optional>
#include <vector>

#include "experiment/snapshot.h"
#include "ui/table/table_view.h"

namespace mrf {

struct CanvasEvents {
  std::optional<int> clicked_variable;
  std::optional<int> clicked_message;
  bool has_moved = false;  // a drag has just ended
};

// Fills the rest of the present panel. Dragging changes view.places. `state` gives the labels that are shown.
CanvasEvents GraphCanvas(Ui& ui, const Snapshot& snapshot, const Labelling& state, TableView& view);

}  // namespace mrf
