// Turns 16-bit costs, stored pixel by pixel, into vectors of one label for all lanes.

#if defined(MRF_SOLVERS_MESSAGES_TRANSPOSE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MRF_SOLVERS_MESSAGES_TRANSPOSE_INL_H
#undef MRF_SOLVERS_MESSAGES_TRANSPOSE_INL_H
#else
#define MRF_SOLVERS_MESSAGES_TRANSPOSE_INL_H
#endif

#include "solvers/messages/envelope-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mrf::HWY_NAMESPACE {

// Eight labels of every lane: an 8×8 transposition in each 128-bit block.
HWY_INLINE void TransposeEight(const uint16_t* const* pixels, int first_label, uint16_t* HWY_RESTRICT out) {
  const Tag<uint16_t> d;
  std::array<Vector<uint16_t>, 8> rows;  // NOLINT(*-member-init)
  for (int i = 0; i < 8; ++i) {
#if HWY_MAX_BYTES > 16
    const hn::Half<Tag<uint16_t>> half;
    rows[i] = hn::Combine(d, hn::LoadU(half, pixels[i + 8] + first_label), hn::LoadU(half, pixels[i] + first_label));
#else
    rows[i] = hn::LoadU(d, pixels[i] + first_label);
#endif
  }
  for (int round = 0; round < 3; ++round) {
    const auto before = rows;
    for (int i = 0; i < 4; ++i) {
      rows[2 * i] = hn::InterleaveLower(d, before[i], before[i + 4]);
      rows[2 * i + 1] = hn::InterleaveUpper(d, before[i], before[i + 4]);
    }
  }
  for (int i = 0; i < 8; ++i) Put(out, first_label + i, rows[i]);
}

inline HWY_NOINLINE int64_t EncodeNarrow(const uint16_t* const* pixels, int labels, int scale,
                                         uint16_t* HWY_RESTRICT out) {
  const Tag<uint16_t> d;
  constexpr ptrdiff_t kCount = kLanes<uint16_t>;
  for (int label = 0; label < labels && labels >= 8; label += 8)
    TransposeEight(pixels, std::min(label, labels - 8), out);
  for (int i = 0; i < labels * kCount && labels < 8; ++i) out[i] = pixels[i % kCount][i / kCount];

  const auto top = Top<uint16_t>();
  auto least = top;
  for (int label = 0; label < labels; ++label) least = hn::Min(least, Get(out, label));
  // Past this excess, or at the stored value that means infinity, a cost goes to the top.
  const auto largest = hn::Min(hn::Set(d, static_cast<uint16_t>(65535 / scale)), hn::Sub(hn::Set(d, 65534), least));
  for (int label = 0; label < labels; ++label) {
    const auto excess = hn::Sub(Get(out, label), least);
    const auto scaled = hn::Mul(excess, hn::Set(d, static_cast<uint16_t>(scale)));
    Put(out, label, hn::IfThenElse(hn::Eq(hn::Min(excess, largest), excess), scaled, top));
  }
  const hn::RepartitionToWide<Tag<uint16_t>> wide;
  return hn::ReduceSum(wide, hn::SumsOf2(least));
}

}  // namespace mrf::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
