#pragma once

#include "experiment/snapshot.h"
#include "ui/ui.h"

namespace mrf {

// The energy now, as likelihood + prior, and its plot over the run.
void EnergyPlot(Ui& ui, const Snapshot& snapshot, float height);

}  // namespace mrf
