// exp and log on SIMD lanes without fused operations, so that every target rounds alike. Highway's own use them.

#if defined(MRF_SOLVERS_LANE_MATH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MRF_SOLVERS_LANE_MATH_INL_H
#undef MRF_SOLVERS_LANE_MATH_INL_H
#else
#define MRF_SOLVERS_LANE_MATH_INL_H
#endif

#include <hwy/highway.h>

#include <numbers>

#include "base/math.h"

HWY_BEFORE_NAMESPACE();
namespace mrf::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// exp(−x) for x ≥ 0, to a relative error of about 10⁻⁶. It is exactly 1 at 0, and never falls below 2⁻¹²⁵.
template <class D>
HWY_INLINE hn::Vec<D> ExpOfMinus(D d, hn::Vec<D> x) {
  const hn::RebindToSigned<D> di;
  const auto power = hn::Min(hn::Mul(x, hn::Set(d, std::numbers::log2e_v<float>)), hn::Set(d, 125.0F));
  // Adding 1.5·2²³ rounds to a whole number n and leaves n in the low bits.
  const auto magic = hn::Set(d, 0x1.8p23F);
  const auto shifted = hn::Add(power, magic);
  const auto r = hn::Sub(hn::Sub(shifted, magic), power);
  auto sum = hn::Set(d, 1.540353e-4F);  // 2ʳ for |r| ≤ ½, by Taylor's series
  for (const float coefficient : {1.3333558e-3F, 9.6181291e-3F, 5.5504109e-2F, 0.24022651F, 0.69314718F, 1.0F}) {
    sum = hn::Add(hn::Mul(sum, r), hn::Set(d, coefficient));
  }
  return hn::BitCast(d, hn::Sub(hn::BitCast(di, sum), hn::ShiftLeft<23>(hn::BitCast(di, shifted))));
}

// exp(−x), but exactly 0 where a float could not tell it from that beside 1. Also for one lane of doubles.
template <class D>
HWY_INLINE hn::Vec<D> WeightOf(D d, hn::Vec<D> x) {
  const auto matters = hn::Lt(x, hn::Set(d, 60));
  if constexpr (std::is_same_v<hn::TFromD<D>, double>) {
    return hn::IfThenElseZero(matters, hn::Set(d, Exp(-hn::GetLane(x))));
  } else {
    return hn::IfThenElseZero(matters, ExpOfMinus(d, x));
  }
}

// ln(2ⁿ·m) = n ln 2 + 2 artanh((m − 1)/(m + 1)) with √½ ≤ m < √2.
template <class D>
HWY_INLINE hn::Vec<D> LogOfPositive(D d, hn::Vec<D> x) {
  const hn::RebindToSigned<D> di;
  const auto n = hn::ShiftRight<23>(hn::Sub(hn::BitCast(di, x), hn::Set(di, 0x3f3504f3)));
  const auto m = hn::BitCast(d, hn::Sub(hn::BitCast(di, x), hn::ShiftLeft<23>(n)));
  const auto z = hn::Div(hn::Sub(m, hn::Set(d, 1)), hn::Add(m, hn::Set(d, 1)));
  auto sum = hn::Set(d, 2.0F / 7);
  for (const float coefficient : {2.0F / 5, 2.0F / 3, 2.0F})
    sum = hn::Add(hn::Mul(sum, hn::Mul(z, z)), hn::Set(d, coefficient));
  return hn::Add(hn::Mul(z, sum), hn::Mul(hn::ConvertTo(d, n), hn::Set(d, std::numbers::ln2_v<float>)));
}

}  // namespace mrf::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
