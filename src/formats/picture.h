// PNG, JPEG, BMP, GIF and Netpbm files. The readers throw InputError.
#pragma once

#include <string>
#include <string_view>

#include "base/image.h"

namespace mrf {

bool IsPicture(std::string_view bytes);

// A photograph: upright, 8 bits, over white where it is transparent, and one channel if it has no colour.
Image ReadImage(std::string_view bytes);

// A map of measurements, such as disparities or labels: the file's own numbers, of up to 16 bits or floating.
Plane ReadPlane(std::string_view bytes);

std::string WritePng(const Image& image);

}  // namespace mrf
