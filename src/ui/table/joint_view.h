#pragma once

#include "ui/table/table_view.h"

namespace mrf {

// One row for each state, with `shown` marked. Clicking a row selects it, and clicking the header sorts.
void JointRows(Ui& ui, const Snapshot& snapshot, const Labelling& shown, bool bayes, TableView& view);

}  // namespace mrf
