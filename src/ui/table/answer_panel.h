// The right-hand panel of the table lab.
#pragma once

#include "experiment/snapshot.h"
#include "ui/table/table_view.h"

namespace mrf {

// A state's energy, entry by entry, and its probability.
void StateSum(Ui& ui, const Snapshot& snapshot, const Labelling& state, bool as_product);

// Z, the MAP state and the marginals; with `compares`, the solver's beside the exact ones.
void Answers(Ui& ui, const Snapshot& snapshot, bool compares);

// The run so far: beliefs or the size of the changes for a solver that settles, else the energy.
void RunPlot(Ui& ui, const Snapshot& snapshot);

}  // namespace mrf
