#include "solvers/messages/kernels.h"

#include <tuple>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/messages/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "solvers/messages/envelope-inl.h"
#include "solvers/messages/reweighted_kernels-inl.h"
#include "solvers/messages/soften-inl.h"
#include "solvers/messages/transpose-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mrf::HWY_NAMESPACE {
namespace {

// The unary and kCount messages of each cell in turn.
template <class T, int kCount>
class Terms {
 public:
  HWY_INLINE Terms(const Cells<T>& cells, int labels) : stride_(cells.sign * labels * kLanes<T>) {
    terms_[0] = cells.in[kUnaryInput];
    for (int i = 0; i < kCount; ++i) terms_[i + 1] = cells.in[kMessageInputs + i];
  }

  HWY_INLINE Vector<T> Sum(int cell, int label) const {
    const ptrdiff_t at = cell * stride_ + label * kLanes<T>;
    Vector<T> sum = Get(terms_[0] + at, 0);
    for (int i = 1; i <= kCount; ++i) sum = Plus(sum, Get(terms_[i] + at, 0));
    return sum;
  }
  HWY_INLINE ptrdiff_t stride() const { return stride_; }

 private:
  std::array<const T*, kCount + 1> terms_{};
  ptrdiff_t stride_;
};

// out = fresh + damping·(old − fresh). Narrow lanes round towards the fresh message, so they reach it in the end.
template <class T>
HWY_INLINE void Damp(int labels, double damping, const T* fresh, const T* old, T* out) {
  const Tag<T> d;
  for (int label = 0; label < labels; ++label) {
    const auto a = Get(fresh, label);
    const auto b = Get(old, label);
    if constexpr (hwy::IsFloat<T>()) {
      Put(out, label, hn::Add(a, hn::Mul(hn::Set(d, static_cast<T>(damping)), hn::Sub(b, a))));
    } else {
      const auto share = hn::Set(d, static_cast<T>(damping * 65536));
      const auto raised = hn::Add(a, hn::MulHigh(hn::SaturatedSub(b, a), share));
      Put(out, label, hn::Sub(raised, hn::MulHigh(hn::SaturatedSub(a, b), share)));
    }
  }
}

template <class T, int kNeighbours>
HWY_NOINLINE void SendWith(const LanePrior<T>& prior, const SendOptions& options, const Cells<T>& cells) {
  const int labels = prior.labels;
  const Terms<T, kNeighbours - 1> terms(cells, labels);
  T* h = MessageMaker<T>::Prepare(prior, cells.scratch + 3 * labels * kLanes<T>);
  const MessageMaker<T> maker(prior, h);
  for (int cell = 0; cell < cells.count; ++cell) {
    auto least = Top<T>();
    for (int label = 0; label < labels; ++label) {
      const auto sum = terms.Sum(cell, label);
      Put(h, label, sum);
      least = hn::Min(least, sum);
    }
    const int column = cell * cells.sign;
    const auto weight = Get(cells.in[kWeightsInput], column * kNeighbours + options.direction);
    T* out = cells.out[0] + cell * terms.stride();
    const bool damped = options.damping > 0;
    T* fresh = damped ? cells.scratch : out;
    const Pixel origin{cells.origin.x + column, cells.origin.y};
    maker.Make(least, weight, origin, options.direction, fresh);
    if constexpr (std::is_same_v<T, float>) {
      if (options.temperature > 0) {
        Softener(prior, static_cast<float>(options.temperature), cells.scratch + labels * kLanes<T>)
            .Apply(h, least, weight, fresh);
      }
    } else if constexpr (std::is_same_v<T, double>) {
      if (options.temperature > 0) GeneralEnvelope(prior, origin, options.direction, h, fresh, options.temperature);
    }
    if (damped) {
      Damp(labels, options.damping, cells.scratch, cells.in[kMessageInputs + kNeighbours - 1] + cell * terms.stride(),
           out);
    }
  }
}

template <class T>
void Send(const LanePrior<T>& prior, const SendOptions& options, const Cells<T>& cells) {
  options.neighbours == 4 ? SendWith<T, 4>(prior, options, cells) : SendWith<T, 8>(prior, options, cells);
}

template <class T, int kNeighbours>
HWY_NOINLINE void DecideWith(int labels, const Cells<T>& cells) {
  const Tag<T> d;
  const auto one = Hoisted(d, 1);
  const Terms<T, kNeighbours> terms(cells, labels);
  for (int cell = 0; cell < cells.count; ++cell) {
    Winner<T> winner;
    auto candidate = hn::Zero(d);
    for (int label = 0; label < labels; ++label, candidate = hn::Add(candidate, one)) {
      winner.Offer(terms.Sum(cell, label), candidate);
    }
    Put(cells.out[0], cell * cells.sign, winner.label);
  }
}

template <class T>
void Decide(int labels, int neighbours, const Cells<T>& cells) {
  neighbours == 4 ? DecideWith<T, 4>(labels, cells) : DecideWith<T, 8>(labels, cells);
}

template <class T, int kNeighbours>
HWY_NOINLINE void BelieveWith(int labels, double temperature, const Cells<T>& cells) {
  const Tag<T> d;
  const Decay<Tag<float>> decay(static_cast<float>(1 / temperature));
  const Terms<T, kNeighbours> terms(cells, labels);
  for (int cell = 0; cell < cells.count; ++cell) {
    T* out = cells.out[0] + cell * terms.stride();
    auto least = Top<T>();
    auto total = hn::Zero(d);
    for (int label = 0; label < labels; ++label) least = hn::Min(least, terms.Sum(cell, label));
    for (int label = 0; label < labels; ++label) {
      const auto excess = hn::Sub(terms.Sum(cell, label), least);
      if constexpr (std::is_same_v<T, float>) {
        Put(out, label, decay(excess));
      } else {
        out[label] = Exp(-hn::GetLane(excess) / temperature);
      }
      total = hn::Add(total, Get(out, label));
    }
    for (int label = 0; label < labels; ++label) Put(out, label, hn::Div(Get(out, label), total));
  }
}

template <class T>
void Believe(int labels, int neighbours, double temperature, const Cells<T>& cells) {
  neighbours == 4 ? BelieveWith<T, 4>(labels, temperature, cells) : BelieveWith<T, 8>(labels, temperature, cells);
}

template <class T>
HWY_NOINLINE void Shift(bool up, const T* near, const T* far, int count, T* HWY_RESTRICT out) {
  const Tag<T> d;
  constexpr ptrdiff_t kLast = kLanes<T> - 1;
  if constexpr (kLast == 0) {
    std::copy_n(far, count, out);
  } else if (up) {
    const auto freed = hn::FirstN(d, 1);
    for (int i = 0; i < count; ++i) {
      Put(out, i,
          hn::Or(hn::Slide1Up(d, Get(near, i)), hn::IfThenElseZero(freed, hn::Set(d, far[i * kLanes<T> + kLast]))));
    }
  } else {
    const auto kept = hn::FirstN(d, kLast);
    for (int i = 0; i < count; ++i) {
      Put(out, i, hn::Or(hn::Slide1Down(d, Get(near, i)), hn::IfThenZeroElse(kept, hn::Set(d, far[i * kLanes<T>]))));
    }
  }
}

template <class T>
Kernels<T> KernelsFor() {
  Kernels<T> kernels{kLanes<T>, Shift<T>, Send<T>, Decide<T>, nullptr, Reweight<T, false>};
  if constexpr (hwy::IsFloat<T>()) kernels.believe = Believe<T>;
  if constexpr (std::is_same_v<T, float>) kernels.reweight_shortlists = Reweight<T, true>;
  if constexpr (std::is_same_v<T, uint16_t>) kernels.encode = EncodeNarrow;
  return kernels;
}

std::tuple<Kernels<uint16_t>, Kernels<float>, Kernels<double>> AllKernels() {
  return {KernelsFor<uint16_t>(), KernelsFor<float>(), KernelsFor<double>()};
}

}  // namespace
}  // namespace mrf::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mrf {

HWY_EXPORT(AllKernels);

template <class T>
Kernels<T> GetKernels() {
  return std::get<Kernels<T>>(HWY_DYNAMIC_DISPATCH(AllKernels)());
}

template Kernels<uint16_t> GetKernels();
template Kernels<float> GetKernels();
template Kernels<double> GetKernels();

}  // namespace mrf
#endif
