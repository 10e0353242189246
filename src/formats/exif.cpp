#include "formats/exif.h"

#include "formats/bytes.h"

namespace mrf {
namespace {

// 0 past the end.
template <class T>
uint64_t FieldAt(std::string_view bytes, uint64_t at, std::endian order) {
  return at + sizeof(T) <= bytes.size() ? LoadValue<T>(&bytes[at], order) : 0;
}

int TiffOrientation(std::string_view tiff) {
  constexpr uint64_t kOrientationTag = 0x112;
  const std::endian order = tiff.starts_with("II") ? std::endian::little : std::endian::big;
  const uint64_t directory = FieldAt<uint32_t>(tiff, 4, order);
  for (uint64_t i = 0; i < FieldAt<uint16_t>(tiff, directory, order); ++i) {
    const uint64_t entry = directory + 2 + 12 * i;
    if (FieldAt<uint16_t>(tiff, entry, order) != kOrientationTag) continue;
    const uint64_t orientation = FieldAt<uint16_t>(tiff, entry + 8, order);
    if (orientation >= 1 && orientation <= 8) return static_cast<int>(orientation);
  }
  return 1;
}

}  // namespace

int JpegOrientation(std::string_view bytes) {
  if (!bytes.starts_with("\xff\xd8")) return 1;
  constexpr uint64_t kApplication1 = 0xffe1;
  constexpr uint64_t kStartOfScan = 0xffda;
  for (uint64_t at = 2; at + 10 < bytes.size(); at += 2 + FieldAt<uint16_t>(bytes, at + 2, std::endian::big)) {
    const uint64_t marker = FieldAt<uint16_t>(bytes, at, std::endian::big);
    if (marker < 0xff00 || marker == kStartOfScan) break;
    if (marker == kApplication1 && bytes.substr(at + 4).starts_with("Exif"))
      return TiffOrientation(bytes.substr(at + 10));
  }
  return 1;
}

}  // namespace mrf
