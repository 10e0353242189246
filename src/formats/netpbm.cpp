#include "formats/netpbm.h"

#include "base/error.h"
#include "base/limits.h"
#include "formats/bytes.h"
#include "formats/tokens.h"

namespace mrf {
namespace {

// In a plain PBM the digits need no space between them.
void ReadPlainBits(Tokens& tokens, Raster<float>& samples) {
  for (size_t next = 0; next < samples.values.size();) {
    for (const char digit : tokens.Word("a pixel")) {
      if (digit != '0' && digit != '1') tokens.Fail("a PBM pixel must be 0 or 1");
      if (next < samples.values.size()) samples.values[next++] = digit == '0' ? 1 : 0;
    }
  }
}

}  // namespace

bool IsNetpbm(std::string_view bytes) {
  return bytes.size() > 2 && bytes[0] == 'P' && std::string_view("123456fF").find(bytes[1]) != std::string_view::npos;
}

NetpbmPicture ReadNetpbm(std::string_view bytes) {
  const char kind = bytes[1];
  const bool is_float = kind == 'f' || kind == 'F';
  const bool is_bitmap = kind == '1' || kind == '4';
  const bool is_plain = kind <= '3';
  const int channels = kind == '3' || kind == '6' || kind == 'F' ? 3 : 1;
  Tokens tokens(bytes.substr(2));
  const int64_t width = tokens.Integer("the width", 1, kMaxPicturePixels);
  const int64_t height = tokens.Integer("the height", 1, kMaxPicturePixels / width);
  const std::endian order = is_float && tokens.Number("the scale") < 0 ? std::endian::little : std::endian::big;
  const int64_t white = is_float || is_bitmap ? 1 : tokens.Integer("the maximum value", 1, 65535);

  const int64_t sample_size = is_float ? 4 : (white > 255 && !is_plain ? 2 : 1);
  const int64_t row_size = kind == '4' ? (width + 7) / 8 : width * channels * sample_size;
  std::string_view data = tokens.rest();
  if (std::ssize(data) <= row_size * height)
    throw InputError("it is cut short: its header promises {}×{} pixels", width, height);
  // One space ends the header, unless it was written in Windows' text mode.
  data.remove_prefix(data.starts_with("\r\n") && std::ssize(data) > row_size * height + 1 ? 2 : 1);

  NetpbmPicture picture{{static_cast<int>(width), static_cast<int>(height), channels}, static_cast<float>(white)};
  if (kind == '1') {
    ReadPlainBits(tokens, picture.samples);
    return picture;
  }
  const auto sample = [&](const char* row, int64_t i) -> float {
    if (is_plain) return static_cast<float>(tokens.Integer("a pixel", 0, white));
    if (is_bitmap) return (row[i / 8] >> (7 - i % 8) & 1) != 0 ? 0 : 1;
    if (is_float) return LoadValue<float>(row + 4 * i, order);
    return sample_size == 2 ? LoadValue<uint16_t>(row + 2 * i, order) : LoadValue<uint8_t>(row + i, order);
  };
  for (int y = 0; y < height; ++y) {
    const char* row = &data[(is_float ? height - 1 - y : y) * row_size];  // PFM starts at the bottom
    float* out = &picture.samples.at(0, y);
    for (int64_t i = 0; i < width * channels; ++i) out[i] = sample(row, i);
  }
  return picture;
}

}  // namespace mrf
