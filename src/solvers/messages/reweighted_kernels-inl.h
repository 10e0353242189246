// One pixel's turn in a pass of TRW-S, with one pixel in each lane.

#if defined(MRF_SOLVERS_MESSAGES_REWEIGHTED_KERNELS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MRF_SOLVERS_MESSAGES_REWEIGHTED_KERNELS_INL_H
#undef MRF_SOLVERS_MESSAGES_REWEIGHTED_KERNELS_INL_H
#else
#define MRF_SOLVERS_MESSAGES_REWEIGHTED_KERNELS_INL_H
#endif

#include "solvers/lane_math-inl.h"
#include "solvers/messages/envelope-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mrf::HWY_NAMESPACE {

// The cost of an edge between two vectors of labels, for a prior with a fast envelope.
template <class T, PriorShape kShape>
class PairCost {
 public:
  using V = Vector<T>;

  HWY_INLINE PairCost(const LanePrior<T>& prior, V weight)
      : reach_(hn::Set(Tag<T>(), static_cast<T>(prior.radius + 1))),
        slope_(hn::Mul(weight, hn::Set(Tag<T>(), prior.radius > 0 ? prior.costs[1] : prior.cap))),
        cap_(hn::Mul(weight, hn::Set(Tag<T>(), prior.cap))) {}

  HWY_INLINE V operator()(V a, V b) const {
    if constexpr (kShape == PriorShape::kPotts) return hn::IfThenZeroElse(hn::Eq(a, b), cap_);
    V distance = hn::AbsDiff(a, b);
    // One past the radius already costs the cap, and any further would overflow.
    if constexpr (!hwy::IsFloat<T>()) distance = hn::Min(distance, reach_);
    return hn::Min(hn::Mul(slope_, kShape == PriorShape::kQuadratic ? hn::Mul(distance, distance) : distance), cap_);
  }

 private:
  V reach_;
  V slope_;
  V cap_;
};

// Keeps the first of the lowest costs.
template <class T>
struct Winner {
  Vector<T> least;
  Vector<T> label;

  HWY_INLINE Winner() : least(Top<T>()), label(hn::Zero(Tag<T>())) {}
  template <bool kRising = true>  // whether each candidate is higher than the last
  HWY_INLINE void Offer(Vector<T> cost, Vector<T> candidate) {
    const auto lower = hn::Min(least, cost);
    const auto same = hn::Eq(lower, least);
    label = kRising ? hn::Max(label, hn::IfThenZeroElse(same, candidate)) : hn::IfThenElse(same, label, candidate);
    least = lower;
  }
};

// With kShortlist, each pixel has its own few labels, which Cells::in also holds.
template <class T, int kAxes, bool kShortlist>
class ReweightedPass {
 public:
  using V = Vector<T>;
  static constexpr int kBehindInputs = kMessageInputs + kAxes;
  static constexpr int kShortlistInputs = kBehindInputs + kAxes;
  static constexpr int kLabelInputs = kShortlistInputs + (kShortlist ? 1 + kAxes : 0);

  template <bool kDecode>
  static HWY_NOINLINE void Run(const LanePrior<T>& prior, const PassOptions& options, const Cells<T>& cells) {
    const Tag<T> d;
    const int labels = prior.labels;
    const size_t maker_size = prior.scratch_vectors() * kLanes<T>;
    T* HWY_RESTRICT ahead_sums = cells.scratch + kAxes * maker_size;
    std::array<T*, kAxes> h{};
    for (int axis = 0; axis < kAxes; ++axis)
      h[axis] = MessageMaker<T>::Prepare(prior, cells.scratch + axis * maker_size);
    // Narrow lanes are unsigned, so h is raised by the most that a message can take away.
    const V lift = hn::Set(d, prior.lift);
    // Narrow lanes shift to get the fair share, and add a fraction of that.
    const V share = hn::Set(d, static_cast<T>(hwy::IsFloat<T>() ? options.share : (options.share * kAxes - 1) * 32768));
    const auto decode = prior.radius == 0
                            ? Decode<PriorShape::kPotts>
                            : (prior.squared ? Decode<PriorShape::kQuadratic> : Decode<PriorShape::kLinear>);

    for (int cell = 0; cell < cells.count; ++cell) {
      const int column = cell * cells.sign;
      const ptrdiff_t at = static_cast<ptrdiff_t>(column) * labels * kLanes<T>;
      std::array<const T*, kShortlistInputs> in{};
      for (int i = 0; i < kShortlistInputs; ++i) in[i] = i == kWeightsInput ? nullptr : cells.in[i] + at;
      std::array<V, kAxes> least;  // NOLINT(*-member-init)
      least.fill(Top<T>());
      for (int label = 0; label < labels; ++label) {
        std::array<V, kAxes> ahead;  // NOLINT(*-member-init)
        V sum = Get(in[kUnaryInput], label);
        for (int axis = 0; axis < kAxes; ++axis) sum = Plus(sum, ahead[axis] = Get(in[kMessageInputs + axis], label));
        if constexpr (kDecode) Put(ahead_sums, label, sum);
        for (int axis = 0; axis < kAxes; ++axis) sum = Plus(sum, Get(in[kBehindInputs + axis], label));
        if constexpr (hwy::IsFloat<T>()) {
          sum = hn::Mul(sum, share);
        } else {
          const hn::RebindToSigned<Tag<T>> di;
          sum = hn::ShiftRight<kAxes / 2>(sum);
          sum = Plus(hn::Add(sum, lift),
                     hn::BitCast(d, hn::MulFixedPoint15(hn::BitCast(di, sum), hn::BitCast(di, share))));
        }
        for (int axis = 0; axis < kAxes; ++axis) {
          const V value = hn::Sub(sum, ahead[axis]);
          Put(h[axis], label, value);
          least[axis] = hn::Min(least[axis], value);
        }
      }

      const T* weights = cells.in[kWeightsInput] + column * 2 * kAxes * kLanes<T>;
      const Pixel origin{cells.origin.x + column, cells.origin.y};
      for (int axis = 0; axis < kAxes; ++axis) {
        const int direction = 2 * axis + (options.forward ? 1 : 0);
        if constexpr (kShortlist) {
          const auto send =
              prior.squared ? BetweenShortlists<PriorShape::kQuadratic> : BetweenShortlists<PriorShape::kLinear>;
          send(prior, Get(weights, direction), h[axis], cells.in[kShortlistInputs] + at,
               cells.in[kShortlistInputs + 1 + axis] + at, cells.out[axis] + at);
        } else {
          const V shift = MessageMaker<T>(prior, h[axis])
                              .Make(least[axis], Get(weights, direction), origin, direction, cells.out[axis] + at);
          if constexpr (kDecode) Put(cells.out[kAxes + 1], column * kAxes + axis, shift);
        }
      }
      if constexpr (kDecode) {
        const T* own = kShortlist ? cells.in[kShortlistInputs] + at : nullptr;
        const int behind = options.forward ? 0 : 1;
        Put(cells.out[kAxes], column, decode(prior, cells, column, behind, ahead_sums, own));
      }
    }
  }

 private:
  template <PriorShape kShape>
  static HWY_INLINE void BetweenShortlists(const LanePrior<T>& prior, V weight, const T* h, const T* own,
                                           const T* theirs, T* HWY_RESTRICT out) {
    const PairCost<T, kShape> pair(prior, weight);
    V least = Top<T>();
    for (int b = 0; b < prior.labels; ++b) {
      V best = Top<T>();
      for (int a = 0; a < prior.labels; ++a) best = hn::Min(best, Plus(Get(h, a), pair(Get(own, a), Get(theirs, b))));
      Put(out, b, best);
      least = hn::Min(least, best);
    }
    for (int b = 0; b < prior.labels; ++b) Put(out, b, hn::Sub(Get(out, b), least));
  }

  // The best label given the messages from ahead and the labels that the pixels behind have just taken.
  template <PriorShape kShape>
  static HWY_NOINLINE V Decode(const LanePrior<T>& prior, const Cells<T>& cells, int column, int behind, T* costs,
                               const T* shortlist) {
    const Tag<T> d;
    const auto other = [&](int axis) HWY_ATTR { return Get(cells.in[kLabelInputs + axis], column); };
    const auto weight = [&](int axis)
                            HWY_ATTR { return Get(cells.in[kWeightsInput], (column * kAxes + axis) * 2 + behind); };
    Winner<T> winner;
    const V one = Hoisted(d, 1);
    const int labels = prior.labels;
    if constexpr (std::is_same_v<T, double>) {
      for (int axis = 0; axis < kAxes; ++axis) {
        AddPairCosts(prior, {cells.origin.x + column, cells.origin.y}, 2 * axis + behind,
                     static_cast<int>(hn::GetLane(other(axis))), costs);
      }
      return hn::Set(d, static_cast<double>(std::min_element(costs, costs + prior.labels) - costs));
    }
    // Two edges at a time, which is all that the registers hold.
    for (int axis = 0; axis < kAxes; axis += 2) {
      const PairCost<T, kShape> first(prior, weight(axis));
      const PairCost<T, kShape> second(prior, weight(axis + 1));
      const V first_label = other(axis);
      const V second_label = other(axis + 1);
      V counter = hn::Zero(d);
      for (int label = 0; label < labels; ++label, counter = hn::Add(counter, one)) {
        const V value = kShortlist ? Get(shortlist, label) : counter;
        const V cost = Plus(Get(costs, label), hn::Add(first(value, first_label), second(value, second_label)));
        axis + 2 < kAxes ? Put(costs, label, cost) : winner.template Offer<!kShortlist>(cost, value);
      }
    }
    return winner.label;
  }
};

template <class T, bool kShortlist>
void Reweight(const LanePrior<T>& prior, const PassOptions& options, const Cells<T>& cells) {
  using Four = ReweightedPass<T, 2, kShortlist>;
  using Eight = ReweightedPass<T, 4, kShortlist>;
  static constexpr std::array kPasses{Four::template Run<false>, Four::template Run<true>, Eight::template Run<false>,
                                      Eight::template Run<true>};
  kPasses[options.axes - 2 + (options.decode ? 1 : 0)](prior, options, cells);
}

}  // namespace mrf::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
