#include "solvers/cuts/saving.h"

#include <cmath>

#include "solvers/cuts/bands.h"

namespace mrf {
namespace {

// A sum of costs that keeps small terms beside huge ones (Neumaier, 1974), and counts infinite ones apart.
class Saving {
 public:
  void Add(double before, double after) {
    if (before == after) return;
    constraints_ += int{before == kInfinity} - int{after == kInfinity};
    if (before < kInfinity) AddFinite(before);
    if (after < kInfinity) AddFinite(-after);
  }
  void Add(const Saving& other) {
    constraints_ += other.constraints_;
    AddFinite(other.sum_);
    lost_ += other.lost_;
  }

  // Infinite if the number of broken constraints changes, or the sum overflows.
  double value() const {
    if (constraints_ != 0) return static_cast<double>(constraints_) * kInfinity;
    return std::isfinite(sum_) ? sum_ + lost_ : sum_;
  }

 private:
  void AddFinite(double term) {
    const double sum = sum_ + term;
    const double kept = sum - sum_;
    lost_ += (sum_ - (sum - kept)) + (term - kept);
    sum_ = sum;
  }

  int64_t constraints_ = 0;
  double sum_ = 0;
  double lost_ = 0;
};

[[gnu::noinline]] void AddRow(const GridMrf& model, const Label* before, const Label* after, int y, Saving& saving) {
  const int first = y * model.width;
  if (std::equal(before + first, before + first + model.width, after + first)) return;
  for (int index = first; index < first + model.width; ++index) {
    if (before[index] == after[index]) continue;
    const Pixel pixel{index - first, y};
    saving.Add(model.Unary(index, before[index]), model.Unary(index, after[index]));
    for (int direction = 0; direction < model.neighbours; ++direction) {
      if (!model.Contains(Neighbour(pixel, direction))) continue;
      const int other = model.Index(Neighbour(pixel, direction));
      // An edge with both ends changed is counted once.
      if (!LeadsOn(direction) && before[other] != after[other]) continue;
      saving.Add(model.Pair(pixel, direction, before[index], before[other]),
                 model.Pair(pixel, direction, after[index], after[other]));
    }
  }
}

}  // namespace

double EnergySaved(const GridMrf& model, const Labelling& before, const Labelling& after, ThreadPool& pool) {
  const Bands bands(model);
  std::vector<Saving> savings(bands.count());
  ShareOut(pool, bands.count(), [&](int band) {
    Saving saving;
    for (int y = bands.Top(band); y < bands.Top(band + 1); ++y) AddRow(model, before.data(), after.data(), y, saving);
    savings[band] = saving;
    return true;
  });
  Saving total;
  for (const Saving& saving : savings) total.Add(saving);
  return total.value();
}

}  // namespace mrf
