// Offers each pixel only its best label so far and the two beside it, and solves that small problem by TRW-S. With
// hundreds of labels this costs a small part of one pass over all of them. If all costs are convex, a labelling that no
// such move improves is the optimum (Murota, "Discrete convex analysis", 2003).

#include "solvers/automatic/stage.h"
#include "solvers/messages/reweighted_messages.h"

namespace mrf {
namespace {

constexpr int kMostPasses = 64;

class Nudging final : public Stage {
 public:
  explicit Nudging(GridPointer model) : model_(std::move(model)) {}

  std::string name() const override { return "TRW-S on adjacent labels"; }
  std::vector<Sweep> Sweeps() const override { return {{"adjacent labels", 1}}; }

  bool Step(int /*sweep*/, BestLabelling& best, ThreadPool& pool, double /*seconds*/) override {
    const GridMrf& model = *model_;
    Labelling lists;
    lists.reserve(3 * best.labels.size());
    // The best label comes first, so that it wins a tie.
    for (const int label : best.labels) {
      for (const int offered : {label, std::max(label - 1, 0), std::min(label + 1, model.labels - 1)})
        lists.push_back(offered);
    }
    ReweightedMessages<float> messages(std::make_shared<LaneModel<float>>(model_, WideEncoding(model), 3, lists, pool),
                                       pool);
    for (int pass = 1; pass <= passes_; ++pass) {
      const double boost = 0.1 * pass / passes_;
      messages.Pass({.forward = pass % 2 == 1, .decode = pass == passes_, .share = (1 + boost) * messages.fair_share()},
                    messages.lanes().all_pixels(), pool);
    }
    gain_ = best.Fuse(model, messages.Labels(pool), pool) / best.excess();
    return true;
  }

  // Large regions need more passes to move as one.
  bool EndIteration(BestLabelling& /*best*/, ThreadPool& /*pool*/) override {
    if (passes_ == kMostPasses) return gain_ > kNegligibleGain / 10;
    if (gain_ < 10 * kNegligibleGain) passes_ *= 2;
    return true;
  }

  Explanation Explain(int /*sweep*/) const override {
    return {.title = "Nudge the labels",
            .summary = "Each pixel may keep its label, or go one up or down. TRW-S solves that smaller problem.",
            .lines = {{.name = "passes", .text = std::to_string(passes_)}}};
  }
  std::unique_ptr<Stage> Clone() const override { return std::make_unique<Nudging>(*this); }
  size_t bytes() const override { return sizeof(*this); }

 private:
  GridPointer model_;
  int passes_ = 4;
  double gain_ = 0;
};

}  // namespace

std::unique_ptr<Stage> MakeNudging(GridPointer model) { return std::make_unique<Nudging>(std::move(model)); }

}  // namespace mrf
