// exp and log from + − × ÷ alone. The C library's differ in the last bit between platforms, and a run must not.
#pragma once

#include <cmath>
#include <limits>
#include <span>

namespace mrf {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

double Exp(double x);
double Log(double x);

// −T ln Σ exp(−energy/T), without overflow. At T = 0 it is the minimum.
double SoftMinimum(std::span<const double> energies, double temperature);

// Up to the rounding of a decimal such as 0.35.
inline bool IsWhole(double value) { return std::abs(value - std::round(value)) <= 1e-15 * value; }

template <class Integer>
constexpr Integer DivideRoundingUp(Integer dividend, Integer divisor) {
  return (dividend + divisor - 1) / divisor;
}

}  // namespace mrf
