#pragma once

#include "model/joint_table.h"
#include "ui/table/table_view.h"

namespace mrf {

// One row for each state. Clicking a row selects it.
void JointRows(Ui& ui, const FactorGraph& graph, const JointTable& joint, TableView& view);

}  // namespace mrf
