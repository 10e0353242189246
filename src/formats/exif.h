// Cameras store pictures as the sensor saw them, with a tag that says which way is up.
#pragma once

#include <string_view>

#include "base/image.h"

namespace mrf {

// 1 to 8; 1, which is upright, if the bytes are not a JPEG with such a tag.
int JpegOrientation(std::string_view bytes);

template <class T>
Raster<T> TurnUpright(Raster<T> stored, int orientation) {
  if (orientation == 1) return stored;
  const bool transposed = orientation >= 5;
  const bool mirrored = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool flipped = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  Raster<T> upright(transposed ? stored.height : stored.width, transposed ? stored.width : stored.height,
                    stored.channels);
  for (int y = 0; y < upright.height; ++y) {
    for (int x = 0; x < upright.width; ++x) {
      const int column = transposed ? y : x;
      const int row = transposed ? x : y;
      const T* source =
          &stored.at(mirrored ? stored.width - 1 - column : column, flipped ? stored.height - 1 - row : row);
      for (int channel = 0; channel < stored.channels; ++channel) upright.at(x, y, channel) = source[channel];
    }
  }
  return upright;
}

}  // namespace mrf
