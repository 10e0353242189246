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
        key_(hn::Set(kBits, static_cast<uint32_t>(key >> 32))),
        step_(Hoisted(kBits, 2 * kSiteLanes)),
        factors_{Hoisted(kBits, 0x85ebca6b), Hoisted(kBits, 0xc2b2ae35)},
        one_(Hoisted(kBits, 0x3f800000)),
        under_one_(Hoisted(kFloats, 1 - 0x1p-24F)) {}

  // For the next vector of sites.
  HWY_INLINE Bits Next() {
    Bits bits = hn::Mul(hn::Xor(counter_, hn::ShiftRight<16>(counter_)), factors_[0]);
    bits = hn::Mul(hn::Xor(hn::Xor(bits, hn::ShiftRight<13>(bits)), key_), factors_[1]);
    counter_ = hn::Add(counter_, step_);
    return hn::Xor(bits, hn::ShiftRight<16>(bits));
  }

  // In (0, 1), from the top 23 bits.
  HWY_INLINE Floats ToUniform(Bits bits) const {
    return hn::Sub(hn::BitCast(kFloats, hn::Or(hn::ShiftRight<9>(bits), one_)), under_one_);
  }
  HWY_INLINE Floats NextUniform() { return ToUniform(Next()); }

 private:
  Bits counter_;
  Bits key_;
  Bits step_;
  std::array<Bits, 2> factors_;
  Bits one_;
  Floats under_one_;
};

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
    auto label = hn::Floor(hn::Mul(random.ToUniform(bits), hn::Set(kFloats, static_cast<float>(sites.labels - 1))));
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
  const Decay<decltype(kFloats)> decay(coldness);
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
    const auto probability = decay(hn::Max(change, hn::Zero(kFloats)));
    const auto draw = random.NextUniform();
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

HWY_INLINE Floats Slot(const float* scratch, int index) { return hn::LoadU(kFloats, scratch + index * kSiteLanes); }
HWY_INLINE void SetSlot(float* scratch, int index, Floats value) {
  hn::StoreU(value, kFloats, scratch + index * kSiteLanes);
}

template <int kNeighbours, bool kSquared>
HWY_NOINLINE void ChooseWith(const Sites& shared, const float* costs, ptrdiff_t stride, float coldness,
                             float* HWY_RESTRICT scratch, const Verdicts& shared_verdicts) {
  const Sites sites = shared;
  const Verdicts verdicts = shared_verdicts;
  SiteRandom random(sites, sites.key);
  const Decay<decltype(kFloats)> decay(coldness);
  const auto cap = hn::Set(kFloats, sites.cap);
  const auto one = Hoisted(kFloats, 1);
  float* HWY_RESTRICT totals = scratch + sites.labels * kSiteLanes;
  for (int i = 0; i < sites.count; i += kSiteLanes) {
    const auto pairs = [&](Floats label) HWY_ATTR {
      auto sum = hn::Zero(kFloats);
      for (int direction = 0; direction < kNeighbours; ++direction) {
        sum = hn::Add(sum, hn::Mul(hn::LoadU(kFloats, sites.weights[direction] + i),
                                   Shape<kSquared>(label, hn::LoadU(kFloats, sites.others[direction] + i), cap)));
      }
      return sum;
    };
    // Pair costs are relative to the present label's, so that a huge weight does not swamp the unary where they tie.
    const auto own = hn::LoadU(kFloats, sites.own + i);
    const auto own_pairs = pairs(own);
    auto least = hn::Set(kFloats, std::numeric_limits<float>::max());
    auto own_energy = hn::Zero(kFloats);
    auto label = hn::Zero(kFloats);
    for (int index = 0; index < sites.labels; ++index, label = hn::Add(label, one)) {
      const auto energy = hn::Add(hn::LoadU(kFloats, costs + index * stride + i),
                                  hn::Mul(hn::Set(kFloats, sites.weight), hn::Sub(pairs(label), own_pairs)));
      SetSlot(scratch, index, energy);
      own_energy = hn::IfThenElse(hn::Eq(label, own), energy, own_energy);
      least = hn::Min(least, energy);
    }

    auto total = hn::Zero(kFloats);
    for (int index = 0; index < sites.labels; ++index) {
      const auto excess = hn::Sub(Slot(scratch, index), least);
      total = hn::Add(
          total, std::isinf(coldness) ? hn::IfThenElseZero(hn::Eq(excess, hn::Zero(kFloats)), one) : decay(excess));
      SetSlot(totals, index, total);
    }
    const auto draw = random.NextUniform();
    const auto threshold = std::isinf(coldness) ? one : hn::Mul(draw, total);
    auto chosen = hn::Zero(kFloats);
    auto energy = Slot(scratch, 0);
    for (int index = 1; index < sites.labels; ++index) {
      const auto is_further = hn::Lt(Slot(totals, index - 1), threshold);
      chosen = hn::Add(chosen, hn::IfThenElseZero(is_further, one));
      energy = hn::IfThenElse(is_further, Slot(scratch, index), energy);
    }
    const auto is_real = hn::FirstN(kFloats, std::min(sites.count - i, kSiteLanes));
    hn::StoreU(hn::IfThenElse(is_real, chosen, own), kFloats, verdicts.labels + i);
    hn::StoreU(hn::IfThenElseZero(is_real, hn::Sub(energy, own_energy)), kFloats, verdicts.changes + i);
    if (verdicts.draws != nullptr) hn::StoreU(draw, kFloats, verdicts.draws + i);
  }
}

// With two labels there is one difference of energies, and it is linear in the neighbours' labels. The site flips with
// probability min(1, exp(−ΔE/T)) by the Metropolis rule, and 1 / (1 + exp(ΔE/T)) by Gibbs's.
template <int kNeighbours, bool kMetropolis>
HWY_NOINLINE void Flip(const Sites& shared, const float* costs, ptrdiff_t stride, float coldness, float* /*scratch*/,
                       const Verdicts& shared_verdicts) {
  const Sites sites = shared;
  const Verdicts verdicts = shared_verdicts;
  SiteRandom random(sites, sites.key);
  const Decay<decltype(kFloats)> decay(coldness);
  const auto one = Hoisted(kFloats, 1);
  const auto half = Hoisted(kFloats, 0.5F);
  const auto sign = hn::BitCast(kFloats, Hoisted(kBits, 0x80000000));
  const auto weight = hn::Set(kFloats, 2 * sites.weight * sites.cap);
  for (int i = 0; i < sites.count; i += kSiteLanes) {
    const auto pull_of = [&](int direction) HWY_ATTR {
      return hn::Mul(hn::LoadU(kFloats, sites.weights[direction] + i),
                     hn::Sub(half, hn::LoadU(kFloats, sites.others[direction] + i)));
    };
    auto pull = pull_of(0);
    for (int direction = 1; direction < kNeighbours; ++direction) pull = hn::Add(pull, pull_of(direction));
    const auto rise =
        hn::Add(hn::Sub(hn::LoadU(kFloats, costs + stride + i), hn::LoadU(kFloats, costs + i)), hn::Mul(weight, pull));
    const auto own = hn::LoadU(kFloats, sites.own + i);
    const auto change = hn::Xor(rise, hn::And(sign, hn::Sub(half, own)));
    const auto draw = random.NextUniform();
    const auto odds = decay(kMetropolis ? hn::Max(change, hn::Zero(kFloats)) : hn::AndNot(sign, rise));
    auto flips = hn::Lt(draw, odds);
    if constexpr (!kMetropolis) {
      const auto weight_of_0 = hn::Max(odds, hn::IfThenZeroElse(hn::Lt(rise, hn::Zero(kFloats)), one));
      flips = hn::Xor(hn::Lt(weight_of_0, hn::Mul(draw, hn::Add(one, odds))), hn::Lt(half, own));
    }
    if (i + kSiteLanes > sites.count) flips = hn::And(flips, hn::FirstN(kFloats, sites.count - i));
    hn::StoreU(hn::Xor(own, hn::IfThenElseZero(flips, one)), kFloats, verdicts.labels + i);
    hn::StoreU(hn::IfThenElseZero(flips, change), kFloats, verdicts.changes + i);
    if (verdicts.draws != nullptr) {
      hn::StoreU(odds, kFloats, verdicts.probabilities + i);
      hn::StoreU(draw, kFloats, verdicts.draws + i);
    }
  }
}

void FlipByMetropolis(const Sites& sites, const float* costs, ptrdiff_t stride, float coldness,
                      const Verdicts& verdicts) {
  (sites.neighbours == 4 ? Flip<4, true> : Flip<8, true>)(sites, costs, stride, coldness, nullptr, verdicts);
}

void Choose(const Sites& sites, const float* costs, ptrdiff_t stride, float coldness, float* scratch,
            const Verdicts& verdicts) {
  auto with = sites.neighbours == 4 ? (sites.squared ? ChooseWith<4, true> : ChooseWith<4, false>)
                                    : (sites.squared ? ChooseWith<8, true> : ChooseWith<8, false>);
  if (sites.labels == 2 && !std::isinf(coldness)) with = sites.neighbours == 4 ? Flip<4, false> : Flip<8, false>;
  with(sites, costs, stride, coldness, scratch, verdicts);
}

// out(a) = Σ_b shape(a − b)·heard(b), up to a constant.
HWY_INLINE void MeanShape(const Sites& sites, const float* heard, float* HWY_RESTRICT out) {
  const int labels = sites.labels;
  const auto shape = [&](int distance) { return static_cast<float>(sites.squared ? distance * distance : distance); };
  if (sites.cap < shape(labels - 1) || labels <= 2) {
    // Truncated: only labels within the radius save anything on the cap.
    for (int a = 0; a < labels; ++a) SetSlot(out, a, hn::Mul(hn::Set(kFloats, -sites.cap), Slot(heard, a)));
    for (int distance = 1; shape(distance) < sites.cap && distance < labels; ++distance) {
      const auto saving = hn::Set(kFloats, shape(distance) - sites.cap);
      for (int a = distance; a < labels; ++a) {
        SetSlot(out, a, hn::Add(Slot(out, a), hn::Mul(saving, Slot(heard, a - distance))));
        SetSlot(out, a - distance, hn::Add(Slot(out, a - distance), hn::Mul(saving, Slot(heard, a))));
      }
    }
    return;
  }
  auto mass = hn::Zero(kFloats);
  auto moment = hn::Zero(kFloats);
  for (int a = 0; a < labels; ++a) {
    // So far, the mean distance to the labels below a.
    SetSlot(out, a, moment = hn::Add(moment, mass));
    mass = hn::Add(mass, Slot(heard, a));
  }
  if (sites.squared) {
    const auto mean = hn::Sub(hn::Set(kFloats, static_cast<float>(labels - 1)),
                              hn::Div(moment, hn::Max(mass, hn::Set(kFloats, 1e-30F))));
    for (int a = 0; a < labels; ++a) {
      const auto offset = hn::Sub(hn::Set(kFloats, static_cast<float>(a)), mean);
      SetSlot(out, a, hn::Mul(mass, hn::Mul(offset, offset)));
    }
    return;
  }
  mass = moment = hn::Zero(kFloats);
  for (int a = labels - 1; a >= 0; --a) {
    SetSlot(out, a, hn::Add(Slot(out, a), moment = hn::Add(moment, mass)));
    mass = hn::Add(mass, Slot(heard, a));
  }
}

HWY_NOINLINE float Average(const Sites& sites, const float* costs, ptrdiff_t stride, float coldness, float* scratch,
                           float* beliefs) {
  const int labels = sites.labels;
  const Decay<decltype(kFloats)> decay(coldness);
  float* heard = scratch;
  float* energies = scratch + labels * kSiteLanes;
  auto moved = hn::Zero(kFloats);
  for (int i = 0; i < sites.count; i += kSiteLanes) {
    for (int label = 0; label < labels; ++label) {
      auto sum = hn::Zero(kFloats);
      for (int direction = 0; direction < sites.neighbours; ++direction) {
        sum = hn::Add(sum, hn::Mul(hn::LoadU(kFloats, sites.weights[direction] + i),
                                   hn::LoadU(kFloats, sites.others[direction] + label * stride + i)));
      }
      SetSlot(heard, label, sum);
    }
    MeanShape(sites, heard, energies);
    auto least = hn::Set(kFloats, std::numeric_limits<float>::max());
    for (int label = 0; label < labels; ++label) {
      SetSlot(energies, label,
              hn::Add(hn::LoadU(kFloats, costs + label * stride + i),
                      hn::Mul(hn::Set(kFloats, sites.weight), Slot(energies, label))));
      least = hn::Min(least, Slot(energies, label));
    }
    auto total = hn::Zero(kFloats);
    for (int label = 0; label < labels; ++label) {
      SetSlot(energies, label, decay(hn::Sub(Slot(energies, label), least)));
      total = hn::Add(total, Slot(energies, label));
    }
    const auto is_real = hn::FirstN(kFloats, std::min(sites.count - i, kSiteLanes));
    const auto scale = hn::Div(hn::Set(kFloats, 1), total);
    for (int label = 0; label < labels; ++label) {
      const auto old = hn::LoadU(kFloats, beliefs + label * stride + i);
      const auto belief = hn::IfThenElse(is_real, hn::Mul(Slot(energies, label), scale), old);
      moved = hn::Max(moved, hn::AbsDiff(belief, old));
      hn::StoreU(belief, kFloats, beliefs + label * stride + i);
    }
  }
  return hn::ReduceMax(kFloats, moved);
}

SiteKernels AllSiteKernels() { return {Propose, Judge, FlipByMetropolis, Choose, Average}; }

}  // namespace
}  // namespace mrf::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mrf {

HWY_EXPORT(AllSiteKernels);

SiteKernels GetSiteKernels() { return HWY_DYNAMIC_DISPATCH(AllSiteKernels)(); }

Sites::Sites(const Lattice& lattice, const SiteRun& run, double unit)
    : count(run.end - run.begin),
      labels(lattice.model().labels),
      neighbours(lattice.model().neighbours),
      first_pixel(lattice.model().Index(run.PixelAt(run.begin))),
      weight(ToLaneEnergy(lattice.model().prior.weight / unit)),
      cap(static_cast<float>(lattice.model().prior.Shape(labels - 1))),
      squared(lattice.model().prior.shape == PriorShape::kQuadratic) {
  for (int direction = 0; direction < neighbours; ++direction)
    weights[direction] = lattice.Weights(run, direction) + run.begin;
}

Sites::Sites(const Lattice& lattice, const std::vector<float>& plane, const SiteRun& run, double unit,
             uint64_t random_key)
    : Sites(lattice, run, unit) {
  key = random_key;
  own = &plane[lattice.Offset(run) + run.begin];
  for (int direction = 0; direction < neighbours; ++direction)
    others[direction] = &plane[lattice.NeighbourOffset(run, direction) + run.begin];
}

}  // namespace mrf
#endif
