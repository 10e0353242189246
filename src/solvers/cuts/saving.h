// What a change of labels does to the energy, on the model's true costs.
#pragma once

#include "model/grid_mrf.h"

namespace mrf {

// E(before) − E(after), from the terms that change alone, summed in one order whatever the number of threads.
double EnergySaved(const GridMrf& model, const Labelling& before, const Labelling& after, ThreadPool& pool);

}  // namespace mrf
