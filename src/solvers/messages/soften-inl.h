// Turns a min-sum message into the sum-product one:  m(b) = −T ln Σₐ exp(−[h(a) + pair(a, b)] / T).
//
// Every term is taken relative to the minimum, which is already known, so the sum lies between 1 and L at any
// temperature.

#if defined(MRF_SOLVERS_MESSAGES_SOFTEN_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MRF_SOLVERS_MESSAGES_SOFTEN_INL_H
#undef MRF_SOLVERS_MESSAGES_SOFTEN_INL_H
#else
#define MRF_SOLVERS_MESSAGES_SOFTEN_INL_H
#endif

#include "solvers/lane_math-inl.h"
#include "solvers/messages/envelope-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mrf::HWY_NAMESPACE {

class Softener {
 public:
  using V = Vector<float>;

  // `spare` holds 2·labels vectors.
  HWY_INLINE Softener(const LanePrior<float>& prior, float temperature, float* spare)
      : prior_(prior),
        temperature_(temperature),
        decay_(1 / temperature),
        sums_(spare),
        tails_(spare + prior.labels * kLanes<float>) {}

  // `message` comes in as the min-sum message of h, whose minimum is `least`.
  HWY_NOINLINE void Apply(float* h, V least, V weight, float* message) const {
    const int labels = prior_.labels;
    for (int label = 0; label < labels; ++label) Put(h, label, hn::Sub(Get(h, label), least));
    const bool is_linear_throughout = prior_.envelope == Envelope::kScan && prior_.is_untruncated;
    is_linear_throughout ? SumByScans(h, weight, message) : SumByWindow(h, weight, message);

    V lowest = Top<float>();
    for (int label = 0; label < labels; ++label) {
      const V soft =
          hn::Sub(Get(message, label), hn::Mul(Set(temperature_), LogOfPositive(Tag<float>(), Get(sums_, label))));
      Put(message, label, soft);
      lowest = hn::Min(lowest, soft);
    }
    // Where there is no edge, the message must be exactly 0.
    const V cap = hn::Mul(weight, Set(prior_.cap));
    for (int label = 0; label < labels; ++label)
      Put(message, label, hn::Min(hn::Sub(Get(message, label), lowest), cap));
  }

 private:
  static HWY_INLINE V Set(float value) { return hn::Set(Tag<float>(), value); }
  HWY_INLINE V Share(V excess) const { return decay_(hn::Max(excess, Set(0))); }

  // Labels beyond the radius all pay the cap, so they are summed from running totals.
  HWY_INLINE void SumByWindow(const float* h, V weight, const float* hard) const {
    const int labels = prior_.labels;
    const int radius = prior_.radius;
    const V cap = hn::Mul(weight, Set(prior_.cap));
    const V negligible = Set(17 * temperature_);
    V above = Set(0);
    for (int label = labels - 1; label >= 0; --label) {
      Put(sums_, label, Share(Get(h, label)));
      Put(tails_, label, above = hn::Add(above, Get(sums_, label)));
    }
    V below = Set(0);
    for (int b = 0; b < labels; ++b) {
      if (b - radius - 1 >= 0) below = hn::Add(below, Get(sums_, b - radius - 1));
      Put(tails_, b, b + radius + 1 < labels ? hn::Add(below, Get(tails_, b + radius + 1)) : below);
    }
    for (int b = 0; b < labels; ++b) {
      const V least = Get(hard, b);
      V sum = hn::Mul(Get(tails_, b), Share(hn::Sub(cap, least)));
      for (int a = std::max(0, b - radius); a <= std::min(labels - 1, b + radius); ++a) {
        const V excess = hn::Sub(hn::Add(Get(h, a), hn::Mul(weight, Set(prior_.costs[std::abs(a - b)]))), least);
        const auto matters = hn::Lt(excess, negligible);
        if (!hn::AllFalse(Tag<float>(), matters)) sum = hn::Add(sum, hn::IfThenElseZero(matters, Share(excess)));
      }
      Put(sums_, b, hn::Max(sum, Set(1)));
    }
  }

  // The sum over the labels below b follows from that for b − 1, and likewise above.
  HWY_INLINE void SumByScans(const float* h, V weight, const float* hard) const {
    const int labels = prior_.labels;
    const V slope = hn::Mul(weight, Set(prior_.costs[1]));
    const auto carried = [&](V sum, int from, int to) HWY_ATTR {
      return hn::Mul(sum, Share(hn::Sub(hn::Add(Get(hard, from), slope), Get(hard, to))));
    };
    V sum = Set(0);
    for (int b = 0; b < labels; ++b) {
      Put(tails_, b, Share(hn::Sub(Get(h, b), Get(hard, b))));
      Put(sums_, b, sum = hn::Add(Get(tails_, b), b > 0 ? carried(sum, b - 1, b) : sum));
    }
    sum = Get(tails_, labels - 1);
    for (int b = labels - 2; b >= 0; --b) {
      const V above = carried(sum, b + 1, b);
      Put(sums_, b, hn::Add(Get(sums_, b), above));
      sum = hn::Add(above, Get(tails_, b));
    }
    for (int b = 0; b < labels; ++b) Put(sums_, b, hn::Max(Get(sums_, b), Set(1)));
  }

  const LanePrior<float>& prior_;
  float temperature_;
  Decay<Tag<float>> decay_;
  float* sums_;
  float* tails_;
};

}  // namespace mrf::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
