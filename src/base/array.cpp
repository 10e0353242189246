#include "base/array.h"

#include <array>
#include <cmath>
#include <limits>
#include <numeric>

namespace mrf {

Array Array::Pack(std::vector<int64_t> shape, const std::function<void(size_t, size_t, double*)>& read) {
  const auto size = static_cast<size_t>(std::reduce(shape.begin(), shape.end(), int64_t{1}, std::multiplies()));
  const auto for_each = [&](const auto& visit) {
    std::array<double, 2048> run{};
    for (size_t begin = 0; begin < size; begin += run.size()) {
      const size_t count = std::min(run.size(), size - begin);
      read(begin, count, run.data());
      for (size_t i = 0; i < count; ++i) visit(begin + i, run[i]);
    }
  };

  bool whole = true;
  bool single = true;
  double least = kInfinity;
  double most = -kInfinity;
  for_each([&](size_t, double value) {
    if (value == kInfinity) return;
    whole = whole && std::abs(value) < 0x1p52 && static_cast<double>(static_cast<int64_t>(value)) == value;
    single = single && std::abs(value) <= std::numeric_limits<float>::max() && static_cast<float>(value) == value;
    least = std::min(least, value);
    most = std::max(most, value);
  });

  Array array{.shape = std::move(shape)};
  const auto store = [&]<class T>(T infinity) {
    Buffer<T> values(size);
    for_each([&](size_t index, double value) {
      values[index] = value == kInfinity ? infinity : static_cast<T>(value - array.offset);
    });
    array.stored = std::move(values);
  };
  if (whole && most - least < kForbidden) {
    if (least < 0 || most >= kForbidden) array.offset = least;
    store(kForbidden);
  } else if (single) {
    store(std::numeric_limits<float>::infinity());
  } else {
    store(kInfinity);
  }
  return array;
}

Array Array::Pack(std::vector<int64_t> shape, const std::vector<double>& values) {
  return Pack(std::move(shape),
              [&](size_t begin, size_t count, double* out) { std::copy_n(&values[begin], count, out); });
}

}  // namespace mrf
