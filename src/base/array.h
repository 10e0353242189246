#pragma once

#include <cstdint>
#include <functional>
#include <type_traits>
#include <variant>
#include <vector>

#include "base/buffer.h"
#include "base/math.h"

namespace mrf {

// Numbers in C order, held in the narrowest type that loses none of them. A number is offset + stored.
struct Array {
  // The stored 16-bit value that means +∞.
  static constexpr uint16_t kForbidden = 0xffff;

  std::vector<int64_t> shape;
  std::variant<Buffer<uint16_t>, Buffer<float>, Buffer<double>> stored;
  double offset = 0;

  // read(begin, count, out) supplies a run of the numbers. It is called twice for each run.
  static Array Pack(std::vector<int64_t> shape, const std::function<void(size_t, size_t, double*)>& read);
  static Array Pack(std::vector<int64_t> shape, const std::vector<double>& values);

  template <class T>
  static double Widen(T value) {
    if constexpr (std::is_same_v<T, uint16_t>) {
      if (value == kForbidden) return kInfinity;
    }
    return value;
  }

  size_t size() const {
    return std::visit([](const auto& values) { return values.size(); }, stored);
  }
  double operator[](size_t index) const {
    return offset + std::visit([index](const auto& values) { return Widen(values[index]); }, stored);
  }
};

}  // namespace mrf
