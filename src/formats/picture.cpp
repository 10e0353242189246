#include "formats/picture.h"

#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "formats/exif.h"
#include "formats/netpbm.h"

namespace mrf {
namespace {

const stbi_uc* Data(std::string_view bytes) { return reinterpret_cast<const stbi_uc*>(bytes.data()); }
int Size(std::string_view bytes) { return static_cast<int>(bytes.size()); }

// Grey or RGB, without alpha.
template <class T>
Raster<T> Decode(std::string_view bytes) {
  int width = 0;
  int height = 0;
  int channels = 0;
  if (bytes.empty()) throw InputError("it is empty");
  if (!IsPicture(bytes)) throw InputError("it is not a PNG, JPEG, BMP, GIF, PBM, PGM or PPM picture");
  if (stbi_info_from_memory(Data(bytes), Size(bytes), &width, &height, &channels) != 0 &&
      int64_t{width} * std::abs(height) > kMaxPicturePixels) {
    throw InputError("at {}×{} it has more than the limit of {} pixels", width, height, FormatCount(kMaxPicturePixels));
  }
  std::unique_ptr<T, decltype(&stbi_image_free)> pixels(nullptr, stbi_image_free);
  if constexpr (sizeof(T) == 1) {
    pixels.reset(stbi_load_from_memory(Data(bytes), Size(bytes), &width, &height, &channels, 0));
  } else {
    pixels.reset(stbi_load_16_from_memory(Data(bytes), Size(bytes), &width, &height, &channels, 0));
  }
  if (!pixels || width < 1 || height < 1) throw InputError("the picture is damaged, cut short or too large");

  Raster<T> raster(width, height, channels < 3 ? 1 : 3);
  if (channels == raster.channels) {
    std::copy_n(pixels.get(), raster.values.size(), raster.values.begin());
  } else {
    constexpr uint64_t kFull = std::numeric_limits<T>::max();
    for (size_t i = 0; i < raster.values.size(); ++i) {
      const T* pixel = pixels.get() + i / raster.channels * channels;
      const uint64_t alpha = pixel[channels - 1];
      raster.values[i] =
          static_cast<T>((pixel[i % raster.channels] * alpha + kFull * (kFull - alpha) + kFull / 2) / kFull);
    }
  }
  return TurnUpright(std::move(raster), JpegOrientation(bytes));
}

bool Is16Bit(std::string_view bytes) { return stbi_is_16_bit_from_memory(Data(bytes), Size(bytes)) != 0; }

template <class To, class From, class Convert>
Raster<To> Map(const Raster<From>& from, const Convert& convert) {
  Raster<To> to(from.width, from.height, from.channels);
  std::ranges::transform(from.values, to.values.begin(), convert);
  return to;
}

template <class T>
Image ToImage(const Raster<T>& samples, double white) {
  return Map<uint8_t>(samples, [white](double sample) {
    return static_cast<uint8_t>(sample > 0 ? std::min(sample / white, 1.0) * 255 + 0.5 : 0);
  });
}

// A grey picture is the same picture when it is saved as RGB.
template <class T>
Raster<T> DropEqualChannels(Raster<T> raster) {
  if (raster.channels == 1) return raster;
  for (size_t i = 0; i < raster.values.size(); i += 3) {
    if (raster.values[i] != raster.values[i + 1] || raster.values[i] != raster.values[i + 2]) return raster;
  }
  Raster<T> grey(raster.width, raster.height);
  for (size_t i = 0; i < grey.values.size(); ++i) grey.values[i] = raster.values[3 * i];
  return grey;
}

}  // namespace

bool IsPicture(std::string_view bytes) {
  const auto starts = [&](std::string_view magic) { return bytes.starts_with(magic); };
  return starts("\x89PNG") || starts("\xff\xd8") || starts("BM") || starts("GIF8") || IsNetpbm(bytes);
}

Image ReadImage(std::string_view bytes) {
  if (IsNetpbm(bytes)) {
    const NetpbmPicture picture = ReadNetpbm(bytes);
    return DropEqualChannels(ToImage(picture.samples, picture.white));
  }
  return DropEqualChannels(Is16Bit(bytes) ? ToImage(Decode<uint16_t>(bytes), 65535) : Decode<uint8_t>(bytes));
}

Plane ReadPlane(std::string_view bytes) {
  const auto same = [](auto sample) { return static_cast<float>(sample); };
  Plane plane = DropEqualChannels(IsNetpbm(bytes)  ? ReadNetpbm(bytes).samples
                                  : Is16Bit(bytes) ? Map<float>(Decode<uint16_t>(bytes), same)
                                                   : Map<float>(Decode<uint8_t>(bytes), same));
  if (plane.channels != 1) throw InputError("it is in colour, where a grey map of values is needed");
  return plane;
}

std::string WritePng(const Image& image) {
  std::string bytes;
  const auto append = [](void* context, void* data, int size) {
    static_cast<std::string*>(context)->append(static_cast<const char*>(data), size);
  };
  stbi_write_png_to_func(append, &bytes, image.width, image.height, image.channels, image.values.data(), 0);
  return bytes;
}

}  // namespace mrf
