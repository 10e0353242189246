#pragma once

#include "model/model.h"

namespace mrf {

// The model of 2×2 blocks, for coarse-to-fine BP (Felzenszwalb and Huttenlocher, 2006). A block's unary is the sum of
// its pixels', and an edge between blocks is one of the edges that cross there, so the fine model's encoding fits it
// too.
GridPointer Coarsen(const GridPointer& fine, ThreadPool& pool);

}  // namespace mrf
