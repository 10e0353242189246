#include "base/math.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace mrf {
namespace {

// ln 2 in two parts; the first has so few bits that its product with any exponent is exact.
constexpr double kLn2High = 0x1.62e42p-1;
constexpr double kLn2Low = 0x1.fdf473de6af28p-22;

}  // namespace

// exp(x) = 2ⁿ·exp(r) with |r| ≤ ½ ln 2, and Taylor's series for r.
double Exp(double x) {
  if (std::isnan(x)) return x;
  if (x < -746) return 0;
  if (x > 710) return kInfinity;
  const double n = std::floor(x * std::numbers::log2e + 0.5);
  const double r = (x - n * kLn2High) - n * kLn2Low;
  double sum = 1;
  for (int k = 14; k >= 1; --k) sum = 1 + sum * r * (1.0 / k);
  return std::ldexp(sum, static_cast<int>(n));
}

// ln(2ⁿ·m) = n ln 2 + 2 artanh((m − 1)/(m + 1)) with √½ ≤ m < √2.
double Log(double x) {
  if (x == 0) return -kInfinity;
  if (x < 0) return std::numeric_limits<double>::quiet_NaN();
  if (!std::isfinite(x)) return x;
  int n = 0;
  double m = std::frexp(x, &n);
  if (m < std::numbers::sqrt2 / 2) {
    m *= 2;
    --n;
  }
  const double z = (m - 1) / (m + 1);
  double sum = 0;
  for (int k = 23; k >= 1; k -= 2) sum = 1.0 / k + sum * z * z;
  return n * kLn2High + (2 * z * sum + n * kLn2Low);
}

double SoftMinimum(std::span<const double> energies, double temperature) {
  const double least = std::ranges::min(energies);
  if (temperature == 0 || least == kInfinity) return least;
  double sum = 0;
  for (const double energy : energies) sum += Exp((least - energy) / temperature);
  return least - temperature * Log(sum);
}

}  // namespace mrf
