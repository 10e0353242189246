// What can be told about a stereo pair before solving it. All pictures are grey and of one size.
#pragma once

#include <string>

#include "base/image.h"

namespace mrf {

// A sentence if the pair looks swapped or not rectified; else empty.
std::string DiagnosePair(const Image& left, const Image& right);

// Ground truth is often stored as a multiple of the disparity. Returns the usual multiple under which the pictures
// match best.
double GuessTruthScale(const Image& left, const Image& right, const Plane& truth);

}  // namespace mrf
