// m(b) = minₐ [h(a) + pair(a, b)] − minₐ h(a), with one pixel in each lane.
// Felzenszwalb and Huttenlocher, "Efficient belief propagation for early vision" (2006).

#if defined(MRF_SOLVERS_MESSAGES_ENVELOPE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MRF_SOLVERS_MESSAGES_ENVELOPE_INL_H
#undef MRF_SOLVERS_MESSAGES_ENVELOPE_INL_H
#else
#define MRF_SOLVERS_MESSAGES_ENVELOPE_INL_H
#endif

#include <hwy/highway.h>

#include <limits>

#include "solvers/messages/kernels.h"
#include "solvers/messages/scalar_envelopes.h"

HWY_BEFORE_NAMESPACE();
namespace mrf::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Tag = hn::CappedTag<T, std::is_same_v<T, double> ? 1 : 32 / sizeof(T)>;
template <class T>
using Vector = hn::Vec<Tag<T>>;
template <class T>
inline constexpr ptrdiff_t kLanes = hn::MaxLanes(Tag<T>());

template <class T>
HWY_INLINE Vector<T> Get(const T* vectors, ptrdiff_t index) {
  return hn::LoadU(Tag<T>(), vectors + index * kLanes<T>);
}
template <class T>
HWY_INLINE void Put(T* vectors, ptrdiff_t index, Vector<T> value) {
  hn::StoreU(value, Tag<T>(), vectors + index * kLanes<T>);
}
template <class T>
HWY_INLINE Vector<T> Top() {
  return hn::Set(Tag<T>(), std::numeric_limits<T>::max());
}

// Narrow sums stop at the top, where only labels that cannot matter arrive.
template <class V>
HWY_INLINE V Plus(V a, V b) {
  if constexpr (hwy::IsFloat<hn::TFromV<V>>()) {
    return hn::Add(a, b);
  } else {
    return hn::SaturatedAdd(a, b);
  }
}

// Turns h, which the caller writes, into a message.
template <class T>
class MessageMaker {
 public:
  using V = Vector<T>;

  // Returns where h goes in the working space.
  static HWY_INLINE T* Prepare(const LanePrior<T>& prior, T* scratch) {
    T* h = scratch + prior.margin() * kLanes<T>;
    for (int i = 0; i < prior.margin(); ++i) {
      Put(h, -1 - i, Top<T>());
      Put(h, prior.labels + i, Top<T>());
    }
    return h;
  }

  HWY_INLINE MessageMaker(const LanePrior<T>& prior, T* h) : prior_(prior), labels_(prior.labels), h_(h) {}

  // `least` is the minimum of h, and `weight` the edge's factor on the prior. `out` must not be h.
  // Returns the constant that was taken out of the message.
  HWY_INLINE V Make(V least, V weight, Pixel origin, int direction, T* HWY_RESTRICT out) const {
    const V cap = hn::Mul(weight, hn::Set(Tag<T>(), prior_.cap));
    if (prior_.envelope == Envelope::kWindow && prior_.radius == 0) {
      Potts(least, cap, out);
    } else if (prior_.envelope == Envelope::kWindow) {
      prior_.radius == 1 ? Adjacent(least, Cost(weight, 1), cap, out) : Window(least, weight, cap, out);
    } else if (prior_.envelope == Envelope::kScan) {
      Scan(least, Cost(weight, 1), cap, out);
    } else if constexpr (hwy::IsFloat<T>()) {
      if constexpr (std::is_same_v<T, double>) {
        if (prior_.envelope == Envelope::kGeneral)
          return hn::Set(Tag<T>(), GeneralEnvelope(prior_, origin, direction, h_, out));
      }
      Parabolas(least, Cost(weight, 1), cap, out);
    }
    return least;
  }

 private:
  HWY_INLINE V Cost(V weight, int distance) const { return hn::Mul(weight, hn::Set(Tag<T>(), prior_.costs[distance])); }

  HWY_INLINE void Potts(V least, V cap, T* HWY_RESTRICT out) const {
    for (int label = 0; label < labels_; ++label) Put(out, label, hn::Min(hn::Sub(Get(h_, label), least), cap));
  }

  HWY_INLINE void Adjacent(V least, V cost, V cap, T* HWY_RESTRICT out) const {
    V before = Top<T>();
    V here = Get(h_, 0);
    for (int label = 0; label < labels_; ++label) {
      const V after = Get(h_, label + 1);
      Put(out, label, hn::Min(hn::Sub(hn::Min(here, Plus(hn::Min(before, after), cost)), least), cap));
      before = here;
      here = after;
    }
  }

  // Four labels at a time, so that each step outwards loads only two new values of h.
  HWY_NOINLINE void Window(V least, V weight, V cap, T* HWY_RESTRICT out) const {
    const int radius = prior_.radius;
    T* costs = h_ + (labels_ + prior_.margin()) * kLanes<T>;
    for (int distance = 1; distance <= radius; ++distance) Put(costs, distance, Cost(weight, distance));
    for (int label = 0; label < labels_; label += 4) {
      const T* h = h_ + label * kLanes<T>;
      V best0 = Get(h, 0), best1 = Get(h, 1), best2 = Get(h, 2), best3 = Get(h, 3);
      V low0 = best0, low1 = best1, low2 = best2, high1 = best1, high2 = best2, high3 = best3;
      const int reach = std::min(radius, std::max(label + 3, labels_ - 1 - label));
      for (int distance = 1; distance <= reach; ++distance) {
        const V cost = Get(costs, distance);
        const V low = Get(h, -distance);
        const V high = Get(h, 3 + distance);
        best0 = hn::Min(best0, Plus(hn::Min(low, high1), cost));
        best1 = hn::Min(best1, Plus(hn::Min(low0, high2), cost));
        best2 = hn::Min(best2, Plus(hn::Min(low1, high3), cost));
        best3 = hn::Min(best3, Plus(hn::Min(low2, high), cost));
        low2 = low1, low1 = low0, low0 = low;
        high1 = high2, high2 = high3, high3 = high;
      }
      Put(out, label, hn::Min(hn::Sub(best0, least), cap));
      if (label + 1 < labels_) Put(out, label + 1, hn::Min(hn::Sub(best1, least), cap));
      if (label + 2 < labels_) Put(out, label + 2, hn::Min(hn::Sub(best2, least), cap));
      if (label + 3 < labels_) Put(out, label + 3, hn::Min(hn::Sub(best3, least), cap));
    }
  }

  // The two passes run at once, since each step of either must wait for the one before.
  HWY_NOINLINE void Scan(V least, V slope, V cap, T* HWY_RESTRICT out) const {
    V rising = Top<T>();
    V falling = Top<T>();
    int low = 0;
    int high = labels_ - 1;
    for (; low <= high; ++low, --high) {
      rising = hn::Min(Get(h_, low), Plus(rising, slope));
      falling = hn::Min(Get(h_, high), Plus(falling, slope));
      Put(out, low, rising);
      Put(out, high, falling);
    }
    if (labels_ % 2 == 1) Put(out, low - 1, hn::Min(hn::Sub(hn::Min(rising, falling), least), cap));
    for (; high >= 0; ++low, --high) {
      rising = hn::Min(Get(out, low), Plus(rising, slope));
      falling = hn::Min(Get(out, high), Plus(falling, slope));
      Put(out, low, hn::Min(hn::Sub(rising, least), cap));
      Put(out, high, hn::Min(hn::Sub(falling, least), cap));
    }
  }

  HWY_NOINLINE void Parabolas(V least, V curvature, V cap, T* HWY_RESTRICT out) const {
    std::array<T, kLanes<T>> curvatures{};
    Put(curvatures.data(), 0, curvature);
    for (int lane = 0; lane < kLanes<T>; ++lane)
      ParabolaEnvelope(h_ + lane, kLanes<T>, labels_, curvatures[lane], out + lane);
    for (int label = 0; label < labels_; ++label) Put(out, label, hn::Min(hn::Sub(Get(out, label), least), cap));
  }

  const LanePrior<T>& prior_;
  const int labels_;
  T* const h_;
};

}  // namespace mrf::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
