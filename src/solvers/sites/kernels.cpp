#include "solvers/sites/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/sites/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "solvers/lane_math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mrf::HWY_NAMESPACE {
namespace {

constexpr hn::CappedTag<float, Lattice::kSlack> kFloats;
constexpr hn::RebindToSigned<decltype(kFloats)> kIntegers;
constexpr hn::RebindToUnsigned<decltype(kFloats)> kBits;
constexpr int kSiteLanes = hn::MaxLanes(kFloats);
using Floats = hn::Vec<decltype(kFloats)>;
using Bits = hn::Vec<decltype(kBits)>;

// Two rounds of multiply and shift (the constants of MurmurHash3's finaliser), with half of the key before each.
class SiteRandom {
 public:
  HWY_INLINE SiteRandom(const Sites& sites, uint64_t key)
      : counter_(hn::Add(hn::ShiftLeft<1>(hn::Iota(kBits, 0)),
                         hn::Set(kBits, sites.first_pixel + static_cast<uint32_t>(key)))),
        key_(hn::Set(kBits, static_cast<uint32_t>(key >> 32))) {}

  // For the next vector of sites.
  HWY_INLINE Bits Next() {
    Bits bits = hn::Mul(hn::Xor(counter_, hn::ShiftRight<16>(counter_)), hn::Set(kBits, 0x85ebca6b));
    bits = hn::Mul(hn::Xor(hn::Xor(bits, hn::ShiftRight<13>(bits)), key_), hn::Set(kBits, 0xc2b2ae35));
    counter_ = hn::Add(counter_, hn::Set(kBits, 2 * kSiteLanes));
    return hn::Xor(bits, hn::ShiftRight<16>(bits));
  }

 private:
  Bits counter_;
  Bits key_;
};

// In (0, 1), from the top 23 bits.
HWY_INLINE Floats ToUniform(Bits bits) {
  const auto one_to_two = hn::BitCast(kFloats, hn::Or(hn::ShiftRight<9>(bits), hn::Set(kBits, 0x3f800000)));
  return hn::Sub(one_to_two, hn::Set(kFloats, 1 - 0x1p-24F));
}

HWY_INLINE auto HasBit(Bits bits, int bit) {
  return hn::RebindMask(kFloats, hn::TestBit(bits, hn::Set(kBits, 1U << bit)));
}

template <bool kSquared>
HWY_INLINE Floats Shape(Floats a, Floats b, Floats cap) {
  const auto difference = hn::Sub(a, b);
  return hn::Min(kSquared ? hn::Mul(difference, difference) : hn::Abs(difference), cap);
}

HWY_NOINLINE void Propose(const Sites& shared, bool borrow, int32_t* HWY_RESTRICT proposals,
                          int32_t* HWY_RESTRICT current) {
  const Sites sites = shared;
  SiteRandom random(sites, sites.key);
  for (int i = 0; i < sites.count; i += kSiteLanes) {
    const Bits bits = random.Next();
    const auto own = hn::LoadU(kFloats, sites.own + i);
    auto label = hn::Floor(hn::Mul(ToUniform(bits), hn::Set(kFloats, static_cast<float>(sites.labels - 1))));
    label = hn::Add(label, hn::IfThenElseZero(hn::Ge(label, own), hn::Set(kFloats, 1)));
    label = hn::Min(label, hn::Set(kFloats, static_cast<float>(sites.labels - 1)));
    if (borrow) {
      const auto of_axis = [&](int first) HWY_ATTR {
        return hn::IfThenElse(HasBit(bits, 0), hn::LoadU(kFloats, sites.others[first] + i),
                              hn::LoadU(kFloats, sites.others[first + 1] + i));
      };
      auto theirs = hn::IfThenElse(HasBit(bits, 1), of_axis(0), of_axis(2));
      if (sites.neighbours == 8) {
        theirs = hn::IfThenElse(HasBit(bits, 2), theirs, hn::IfThenElse(HasBit(bits, 1), of_axis(4), of_axis(6)));
      }
      label = hn::IfThenElse(hn::And(HasBit(bits, 3), hn::Ge(theirs, hn::Zero(kFloats))), theirs, label);
    }
    hn::StoreU(hn::ConvertInRangeTo(kIntegers, label), kIntegers, proposals + i);
    hn::StoreU(hn::ConvertInRangeTo(kIntegers, own), kIntegers, current + i);
  }
}

template <int kNeighbours, bool kSquared>
HWY_NOINLINE void JudgeWith(const Sites& shared, const int32_t* proposals, const float* other_changes, float coldness,
                            const Verdicts& shared_verdicts) {
  // Local copies, which the stores cannot alias.
  const Sites sites = shared;
  const Verdicts verdicts = shared_verdicts;
  SiteRandom random(sites, ~sites.key * 0x9e3779b97f4a7c15);
  const auto cap = hn::Set(kFloats, sites.cap);
  for (int i = 0; i < sites.count; i += kSiteLanes) {
    const auto own = hn::LoadU(kFloats, sites.own + i);
    const auto proposal = hn::ConvertTo(kFloats, hn::LoadU(kIntegers, proposals + i));
    auto pairs = hn::Zero(kFloats);
    for (int direction = 0; direction < kNeighbours; ++direction) {
      const auto other = hn::LoadU(kFloats, sites.others[direction] + i);
      const auto change = hn::Sub(Shape<kSquared>(proposal, other, cap), Shape<kSquared>(own, other, cap));
      pairs = hn::Add(pairs, hn::Mul(hn::LoadU(kFloats, sites.weights[direction] + i), change));
    }
    const auto change = hn::Add(hn::LoadU(kFloats, other_changes + i), hn::Mul(hn::Set(kFloats, sites.weight), pairs));
    const auto probability =
        ExpOfMinus(kFloats, hn::Mul(hn::Max(change, hn::Zero(kFloats)), hn::Set(kFloats, coldness)));
    const auto draw = ToUniform(random.Next());
    auto accepted = hn::Lt(draw, probability);
    if (i + kSiteLanes > sites.count) accepted = hn::And(accepted, hn::FirstN(kFloats, sites.count - i));
    hn::StoreU(hn::IfThenElse(accepted, proposal, own), kFloats, verdicts.labels + i);
    hn::StoreU(hn::IfThenElseZero(accepted, change), kFloats, verdicts.changes + i);
    if (verdicts.draws != nullptr) {
      hn::StoreU(probability, kFloats, verdicts.probabilities + i);
      hn::StoreU(draw, kFloats, verdicts.draws + i);
    }
  }
}

void Judge(const Sites& sites, const int32_t* proposals, const float* other_changes, float coldness,
           const Verdicts& verdicts) {
  const auto with = sites.neighbours == 4 ? (sites.squared ? JudgeWith<4, true> : JudgeWith<4, false>)
                                          : (sites.squared ? JudgeWith<8, true> : JudgeWith<8, false>);
  with(sites, proposals, other_changes, coldness, verdicts);
}

SiteKernels AllSiteKernels() { return {.propose = Propose, .judge = Judge}; }

}  // namespace
}  // namespace mrf::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mrf {

HWY_EXPORT(AllSiteKernels);

SiteKernels GetSiteKernels() { return HWY_DYNAMIC_DISPATCH(AllSiteKernels)(); }

Sites::Sites(const Lattice& lattice, const std::vector<float>& plane, const SiteRun& run, double unit,
             uint64_t random_key)
    : count(run.end - run.begin),
      labels(lattice.model().labels),
      neighbours(lattice.model().neighbours),
      first_pixel(lattice.model().Index(run.PixelAt(run.begin))),
      key(random_key),
      own(&plane[lattice.Offset(run) + run.begin]),
      weight(ToLaneEnergy(lattice.model().prior.weight / unit)),
      cap(static_cast<float>(lattice.model().prior.Shape(labels))),
      squared(lattice.model().prior.shape == PriorShape::kQuadratic) {
  for (int direction = 0; direction < neighbours; ++direction) {
    others[direction] = &plane[lattice.NeighbourOffset(run, direction) + run.begin];
    weights[direction] = lattice.Weights(run, direction) + run.begin;
  }
}

}  // namespace mrf
#endif
