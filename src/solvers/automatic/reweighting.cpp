// TRW-S raises its bound quickly but is slow to settle on good labels. Giving each chain a little more than its fair
// share of the belief, part of the way to BP, makes the labels settle several times sooner, though sometimes wrongly.
// So the share goes in cycles: it rises, then rests at the fair value, where the bound holds and mistakes melt away.
// Every pass decides labels, and fusion keeps the best of each region.

#include <fmt/format.h>

#include <utility>

#include "base/text.h"
#include "solvers/automatic/stage.h"
#include "solvers/messages/reweighted_messages.h"

namespace mrf {
namespace {

constexpr int kFirstRise = 14;  // iterations; each cycle is half as long again as the last
constexpr double kLeastBoost = 0.03;
constexpr double kMostBoost = 0.18;
constexpr int kFewestCycles = 3;

template <class T>
class Reweighting final : public Stage {
 public:
  Reweighting(GridPointer model, const Encoding& encoding) : model_(std::move(model)), encoding_(encoding) {}

  std::string name() const override { return "TRW-S with a varying share, and fusion"; }
  std::vector<Sweep> Sweeps() const override { return {{"forward", 1}, {"backward", 1}}; }

  bool Step(int sweep, BestLabelling& best, ThreadPool& pool, double /*seconds*/) override {
    if (!messages_) messages_.emplace(std::make_shared<LaneModel<T>>(model_, encoding_, pool), pool);
    // At the very start, and while the share rests, labels are seldom good, and half as many are enough.
    const bool is_early = cycle_ == 0 && iteration_ < 2;
    const bool decode = sweep == 1 || (Boost() > 0 && !is_early);
    messages_->Pass({.forward = sweep == 0, .decode = decode, .share = (1 + Boost()) * messages_->fair_share()},
                    messages_->lanes().all_pixels(), pool);
    if (!decode) return true;
    Labelling labels = messages_->Labels(pool);
    // Against the evidence nearly every pixel differs, and there is little to keep.
    if (best.energy.likelihood == best.floor) {
      best.Offer(*model_, std::move(labels), pool);
    } else {
      best.Fuse(*model_, labels, pool);
    }
    if (Boost() == 0 && sweep == 1) best.OfferBound(messages_->Bound());
    return true;
  }

  bool EndIteration(BestLabelling& best, ThreadPool& /*pool*/) override {
    if (++iteration_ < rise_ + rest()) return true;
    const double gain = std::exchange(energy_before_cycle_, best.energy.total()) - best.energy.total();
    iteration_ = 0;
    rise_ += rise_ / 2;
    return ++cycle_ < kFewestCycles || gain > kNegligibleGain * best.excess();
  }

  Explanation Explain(int sweep) const override {
    return {.title = fmt::format("A whole {} pass of TRW-S", sweep == 0 ? "forward" : "backward"),
            .summary = Boost() > 0
                           ? "A share above the fair one makes labels settle sooner. Each region keeps the better of "
                             "its old and new labels."
                           : "At the fair share, the pass proves a lower bound.",
            .lines = {{.name = "cycle", .text = std::to_string(cycle_ + 1)},
                      {.name = "share of the belief", .text = FormatNumber(1 + Boost(), 3) + " × fair"}}};
  }
  std::unique_ptr<Stage> Clone() const override { return std::make_unique<Reweighting>(*this); }
  size_t bytes() const override { return messages_ ? messages_->bytes() : sizeof(*this); }

 private:
  int rest() const { return 2 * rise_ / 3; }

  double Boost() const {
    if (iteration_ >= rise_ || model_->is_chain()) return 0;
    const double risen = static_cast<double>(iteration_) / (rise_ - 1);
    return kLeastBoost + (kMostBoost - kLeastBoost) * risen * (1 + risen) / 2;
  }

  GridPointer model_;
  Encoding encoding_;
  std::optional<ReweightedMessages<T>> messages_;
  int cycle_ = 0;
  int iteration_ = 0;  // within the cycle
  int rise_ = kFirstRise;
  double energy_before_cycle_ = kInfinity;
};

}  // namespace

std::unique_ptr<Stage> MakeReweighting(GridPointer model) {
  const Encoding encoding = ChooseEncoding(*model);
  return WithLaneType(encoding.type, [&]<class T>(T) -> std::unique_ptr<Stage> {
    return std::make_unique<Reweighting<T>>(model, encoding);
  });
}

}  // namespace mrf
