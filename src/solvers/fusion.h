// Combines two labellings into one that is at least as good as either.
//
// Where they differ, the pixels fall into connected regions. No edge joins two regions, so each can take whichever
// labelling is cheaper there, independently. A solver that wavers between labellings gets different regions right at
// different times, and this keeps them all.
#pragma once

#include "model/grid_mrf.h"

namespace mrf {

// Changes `kept`. Returns the change of its energy.
Energy FuseLabellings(const GridMrf& model, Labelling& kept, const Labelling& offered);

}  // namespace mrf
