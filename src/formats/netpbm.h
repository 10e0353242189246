// PBM, PGM and PPM, binary and ASCII, and PFM.
#pragma once

#include <string_view>

#include "base/image.h"

namespace mrf {

struct NetpbmPicture {
  Raster<float> samples;
  float white = 1;
};

bool IsNetpbm(std::string_view bytes);
// Throws InputError.
NetpbmPicture ReadNetpbm(std::string_view bytes);

}  // namespace mrf
