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
  const auto cap = hn::Set(kFloats, sites.cap);
  const auto one = hn::Set(kFloats, 1);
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
      total = hn::Add(total, std::isinf(coldness) ? hn::IfThenElseZero(hn::Eq(excess, hn::Zero(kFloats)), one)
                                                  : WeightOf(kFloats, hn::Mul(excess, hn::Set(kFloats, coldness))));
      SetSlot(totals, index, total);
    }
    const auto draw = ToUniform(random.Next());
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

// With two labels there is one difference of energies, and it is linear in the neighbours' labels.
template <int kNeighbours>
HWY_NOINLINE void SampleBinary(const Sites& shared, const float* costs, ptrdiff_t stride, float coldness,
                               float* /*scratch*/, const Verdicts& shared_verdicts) {
  const Sites sites = shared;
  const Verdicts verdicts = shared_verdicts;
  SiteRandom random(sites, sites.key);
  const auto one = hn::Set(kFloats, 1);
  for (int i = 0; i < sites.count; i += kSiteLanes) {
    auto pull = hn::Zero(kFloats);
    for (int direction = 0; direction < kNeighbours; ++direction) {
      pull = hn::Add(pull, hn::Mul(hn::LoadU(kFloats, sites.weights[direction] + i),
                                   hn::Sub(hn::Set(kFloats, 0.5F), hn::LoadU(kFloats, sites.others[direction] + i))));
    }
    const auto rise = hn::Add(hn::Sub(hn::LoadU(kFloats, costs + stride + i), hn::LoadU(kFloats, costs + i)),
                              hn::Mul(hn::Set(kFloats, 2 * sites.weight * sites.cap), pull));
    const auto dearer = WeightOf(kFloats, hn::Mul(hn::Abs(rise), hn::Set(kFloats, coldness)));
    const auto draw = ToUniform(random.Next());
    const auto weight_of_0 = hn::IfThenElse(hn::Lt(rise, hn::Zero(kFloats)), dearer, one);
    const auto own = hn::LoadU(kFloats, sites.own + i);
    auto chosen = hn::IfThenElseZero(hn::Lt(weight_of_0, hn::Mul(draw, hn::Add(one, dearer))), one);
    if (i + kSiteLanes > sites.count) chosen = hn::IfThenElse(hn::FirstN(kFloats, sites.count - i), chosen, own);
    hn::StoreU(chosen, kFloats, verdicts.labels + i);
    hn::StoreU(hn::IfThenZeroElse(hn::Eq(chosen, own), hn::Mul(hn::Sub(chosen, own), rise)), kFloats,
               verdicts.changes + i);
    if (verdicts.draws != nullptr) hn::StoreU(draw, kFloats, verdicts.draws + i);
  }
}

void Choose(const Sites& sites, const float* costs, ptrdiff_t stride, float coldness, float* scratch,
            const Verdicts& verdicts) {
  auto with = sites.neighbours == 4 ? (sites.squared ? ChooseWith<4, true> : ChooseWith<4, false>)
                                    : (sites.squared ? ChooseWith<8, true> : ChooseWith<8, false>);
  if (sites.labels == 2 && !std::isinf(coldness)) with = sites.neighbours == 4 ? SampleBinary<4> : SampleBinary<8>;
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
      SetSlot(energies, label,
              WeightOf(kFloats, hn::Mul(hn::Sub(Slot(energies, label), least), hn::Set(kFloats, coldness))));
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

SiteKernels AllSiteKernels() { return {Propose, Judge, Choose, Average}; }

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
