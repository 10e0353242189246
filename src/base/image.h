#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace mrf {

// Rows of pixels, with their channels interleaved.
template <class T>
struct Raster {
  int width = 0;
  int height = 0;
  int channels = 1;
  std::vector<T> values;

  Raster() = default;
  Raster(int columns, int rows, int depth = 1, T fill = T{})
      : width(columns), height(rows), channels(depth), values(static_cast<size_t>(columns) * rows * depth, fill) {}

  T& at(int x, int y, int channel = 0) { return values[Index(x, y, channel)]; }
  const T& at(int x, int y, int channel = 0) const { return values[Index(x, y, channel)]; }

  template <class Other>
  bool SameSizeAs(const Raster<Other>& other) const {
    return width == other.width && height == other.height;
  }

 private:
  size_t Index(int x, int y, int channel) const { return (static_cast<size_t>(y) * width + x) * channels + channel; }
};

using Image = Raster<uint8_t>;  // grey or RGB
using Plane = Raster<float>;    // one measurement a pixel

Image ToGrey(const Image& image);

// Each new pixel is the mean of the old ones under it. Neither side may grow.
Image Shrink(const Image& image, int width, int height);

// Each new pixel is the old one under its centre, for maps whose values must not be blended.
template <class T>
Raster<T> Resample(const Raster<T>& raster, int width, int height) {
  Raster<T> result(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      result.at(x, y) = raster.at(static_cast<int>((x + 0.5) * raster.width / width),
                                  static_cast<int>((y + 0.5) * raster.height / height));
    }
  }
  return result;
}

}  // namespace mrf
