#include "formats/npy.h"

#include <fmt/ranges.h>
#include <hwy/base.h>

#include <cmath>
#include <map>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "formats/bytes.h"

namespace mrf {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";

using Convert = void (*)(const char* bytes, size_t count, std::endian order, double* out);

template <class T>
void ConvertFrom(const char* bytes, size_t count, std::endian order, double* out) {
  for (size_t i = 0; i < count; ++i) out[i] = hwy::ConvertScalarTo<double>(LoadValue<T>(bytes + i * sizeof(T), order));
}

Convert ConverterFor(std::string_view type) {
  static const std::map<std::string_view, Convert> kConverters{
      {"b1", ConvertFrom<uint8_t>},  {"u1", ConvertFrom<uint8_t>},        {"i1", ConvertFrom<int8_t>},
      {"u2", ConvertFrom<uint16_t>}, {"i2", ConvertFrom<int16_t>},        {"u4", ConvertFrom<uint32_t>},
      {"i4", ConvertFrom<int32_t>},  {"u8", ConvertFrom<uint64_t>},       {"i8", ConvertFrom<int64_t>},
      {"f4", ConvertFrom<float>},    {"f2", ConvertFrom<hwy::float16_t>}, {"f8", ConvertFrom<double>}};
  const auto found = kConverters.find(type.substr(1));
  if (found == kConverters.end()) throw InputError("its type {} is not a plain integer or float", Quote(type));
  return found->second;
}

// The header is a Python dictionary. Returns what follows the key, up to `stop`.
std::string_view HeaderField(std::string_view header, std::string_view key, char stop) {
  const size_t colon = header.find(':', header.find(key));
  if (colon == std::string_view::npos) throw InputError("its .npy header has no {}", key);
  return header.substr(colon + 1, header.find(stop, colon) - colon - 1);
}

std::vector<int64_t> ReadShape(std::string_view header) {
  std::vector<int64_t> shape;
  double size = 1;
  for (const std::string_view word : Split(HeaderField(header, "shape", ')'), "(, L")) {
    const double length = ParseNumber(word).value_or(-1);
    if (length < 0 || length != std::floor(length)) throw InputError("its .npy header has a damaged shape");
    if (length == 0) throw InputError("its array is empty");
    size *= length;
    if (size > kMaxPixelLabels)
      throw InputError("it holds more than the limit of {} numbers", FormatCount(kMaxPixelLabels));
    shape.push_back(static_cast<int64_t>(length));
  }
  return shape;
}

template <class T>
std::string Write(std::string_view type, const std::vector<int64_t>& shape, const std::vector<T>& values) {
  static_assert(std::endian::native == std::endian::little);
  std::string header =
      fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({},), }}", type, fmt::join(shape, ", "));
  constexpr size_t kHeaderSize = 118;  // so that the numbers start on a multiple of 64
  header.resize(kHeaderSize - 1, ' ');
  return (std::string(kMagic) + std::string{1, 0, kHeaderSize, 0} + header + '\n')
      .append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
}

}  // namespace

bool IsNpy(std::string_view bytes) { return bytes.starts_with(kMagic); }

Array ReadNpy(std::string_view bytes) {
  if (bytes.starts_with("PK")) throw InputError("it is an .npz archive; write the one array with numpy.save");
  if (!IsNpy(bytes) || bytes.size() < 12) throw InputError("it is not a NumPy .npy file");
  const bool is_version_1 = bytes[6] == 1;
  const size_t header_size = is_version_1 ? LoadValue<uint16_t>(&bytes[8], std::endian::little)
                                          : LoadValue<uint32_t>(&bytes[8], std::endian::little);
  bytes.remove_prefix(is_version_1 ? 10 : 12);
  if (header_size > bytes.size()) throw InputError("it is cut short in its header");
  const std::string_view header = bytes.substr(0, header_size);
  bytes.remove_prefix(header_size);

  const auto words = Split(HeaderField(header, "descr", ','), " '\"}");
  const std::string_view type = words.empty() ? "?" : words[0];
  const Convert convert = ConverterFor(type);
  const size_t width = type[2] - '0';
  const std::endian order = type[0] == '>' ? std::endian::big : std::endian::little;
  const bool is_fortran = HeaderField(header, "fortran_order", ',').find("True") != std::string_view::npos;
  const std::vector<int64_t> shape = ReadShape(header);
  std::vector<uint64_t> fortran_strides{1};
  for (const int64_t length : shape) fortran_strides.push_back(fortran_strides.back() * length);
  if (fortran_strides.back() * width > bytes.size()) {
    throw InputError("it is cut short: its header promises {} bytes of numbers, and {} follow",
                     fortran_strides.back() * width, bytes.size());
  }

  return Array::Pack(shape, [&](size_t begin, size_t count, double* out) {
    if (!is_fortran) return convert(&bytes[begin * width], count, order, out);
    for (size_t i = 0; i < count; ++i) {
      uint64_t index = 0;
      for (uint64_t rest = begin + i, axis = shape.size(); axis-- > 0; rest /= shape[axis]) {
        index += rest % shape[axis] * fortran_strides[axis];
      }
      convert(&bytes[index * width], 1, order, out + i);
    }
  });
}

std::string WriteNpy(const std::vector<int64_t>& shape, const Labelling& labels) {
  return Write("<i4", shape, std::vector<int32_t>(labels.begin(), labels.end()));
}

std::string WriteNpy(const std::vector<int64_t>& shape, const std::vector<float>& values) {
  return Write("<f4", shape, values);
}

}  // namespace mrf
