#include "base/image.h"

#include <algorithm>

namespace mrf {
namespace {

// Calls add(old index, weight) for the old pixels under new pixel `index`. The weights add up to `from`.
template <class Add>
void ForCovered(int index, int64_t from, int64_t to, const Add& add) {
  const int64_t begin = index * from;
  const int64_t end = begin + from;
  for (int64_t old = begin / to; old * to < end; ++old) {
    add(static_cast<int>(old), static_cast<uint32_t>(std::min(end, (old + 1) * to) - std::max(begin, old * to)));
  }
}

}  // namespace

Image ToGrey(const Image& image) {
  if (image.channels == 1) return image;
  Image grey(image.width, image.height);
  for (size_t pixel = 0; pixel < grey.values.size(); ++pixel) {
    const uint8_t* rgb = &image.values[pixel * 3];
    grey.values[pixel] = static_cast<uint8_t>((299 * rgb[0] + 587 * rgb[1] + 114 * rgb[2] + 500) / 1000);
  }
  return grey;
}

// Integer arithmetic, so that every build makes the same picture.
Image Shrink(const Image& image, int width, int height) {
  if (width == image.width && height == image.height) return image;
  Image result(width, height, image.channels);
  const uint64_t area = static_cast<uint64_t>(image.width) * image.height;
  std::vector<uint32_t> sums(static_cast<size_t>(image.width) * image.channels);
  for (int y = 0; y < height; ++y) {
    std::ranges::fill(sums, 0);
    ForCovered(y, image.height, height, [&](int old_y, uint32_t weight) {
      const uint8_t* row = &image.at(0, old_y);
      for (size_t i = 0; i < sums.size(); ++i) sums[i] += weight * row[i];
    });
    for (int x = 0; x < width; ++x) {
      for (int channel = 0; channel < image.channels; ++channel) {
        uint64_t sum = area / 2;
        ForCovered(x, image.width, width,
                   [&](int old_x, uint64_t weight) { sum += weight * sums[old_x * image.channels + channel]; });
        result.at(x, y, channel) = static_cast<uint8_t>(sum / area);
      }
    }
  }
  return result;
}

}  // namespace mrf
