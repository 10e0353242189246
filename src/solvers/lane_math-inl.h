// exp and log on SIMD lanes without fused operations, so that every target rounds alike. Highway's own use them.

#if defined(MRF_SOLVERS_LANE_MATH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MRF_SOLVERS_LANE_MATH_INL_H
#undef MRF_SOLVERS_LANE_MATH_INL_H
#else
#define MRF_SOLVERS_LANE_MATH_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <numbers>

HWY_BEFORE_NAMESPACE();
namespace mrf::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// A constant that the compiler cannot see through. Make it before a loop: JavaScript engines rebuild a literal vector
// each time round, at the cost of several instructions.
template <class D>
HWY_INLINE hn::Vec<D> Hoisted(D d, hn::TFromD<D> value) {
  const volatile hn::TFromD<D> opaque = value;
  return hn::Set(d, static_cast<hn::TFromD<D>>(opaque));
}

// exp(−rate·x) for x ≥ 0, on floats, to a relative error of about 10⁻⁶. It is exactly 1 at 0.
template <class D>
class Decay {
 public:
  using V = hn::Vec<D>;

  HWY_INLINE explicit Decay(float rate)
      : rate_(hn::Set(D(), rate * std::numbers::log2e_v<float>)),
        last_power_(Hoisted(D(), 86)),
        magic_(Hoisted(D(), 0x1.8p23F)),
        // 2ʳ for |r| ≤ ½: Taylor's series, with its sixth term folded into the others by Chebyshev's economisation.
        terms_{Hoisted(D(), 1.3400431e-3F), Hoisted(D(), 9.6760365e-3F), Hoisted(D(), 5.5503272e-2F),
               Hoisted(D(), 0.24022107F),   Hoisted(D(), 0.69314718F),   Hoisted(D(), 1)} {}

  // Exactly 0 where a float could not tell it from that beside 1.
  HWY_INLINE V operator()(V x) const {
    const hn::RebindToSigned<D> di;
    const V power = hn::Mul(x, rate_);
    // Adding 1.5·2²³ rounds to a whole number n and leaves n in the low bits.
    const V shifted = hn::Add(power, magic_);
    const V r = hn::Sub(hn::Sub(shifted, magic_), power);
    V sum = terms_[0];
    for (size_t i = 1; i < terms_.size(); ++i) sum = hn::Add(hn::Mul(sum, r), terms_[i]);
    const V result = hn::BitCast(D(), hn::Sub(hn::BitCast(di, sum), hn::ShiftLeft<23>(hn::BitCast(di, shifted))));
    return hn::IfThenElseZero(hn::Lt(power, last_power_), result);
  }

 private:
  V rate_;
  V last_power_;
  V magic_;
  std::array<V, 6> terms_;
};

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
