// exp and log from + − × ÷ alone. The C library's differ in the last bit between platforms, and a run must not.
#pragma once

#include <limits>

namespace mrf {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

double Exp(double x);
double Log(double x);

template <class Integer>
constexpr Integer DivideRoundingUp(Integer dividend, Integer divisor) {
  return (dividend + divisor - 1) / divisor;
}

}  // namespace mrf
