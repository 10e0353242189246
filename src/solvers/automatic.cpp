// `auto` for grids: the methods that reach a low energy soonest on this model, one after another, until the lower bound
// shows that little is left to gain or none of them gains any more.

#include "solvers/automatic/stage.h"
#include "solvers/cuts/cuts.h"
#include "solvers/messages/encoding.h"
#include "solvers/solver_type.h"

namespace mrf {
namespace {

struct AutoOptions {
  int iterations = 1000;
};

// Checks every `stride`-th pixel.
bool HasConvexUnary(const GridMrf& model, int stride) {
  return std::visit(
      [&](const auto& stored) {
        bool convex = true;
        for (size_t first = 0; first < stored.size() && convex; first += static_cast<size_t>(stride) * model.labels) {
          const auto* costs = &stored[first];
          // Give or take the rounding of costs that were computed in floats.
          constexpr auto kTwice = std::is_integral_v<std::remove_reference_t<decltype(*costs)>> ? 2 : 1.999999;
          for (int label = 2; label < model.labels; ++label)
            convex &= costs[label - 2] + costs[label] >= kTwice * costs[label - 1];
          convex &= Array::Widen(costs[0]) < kInfinity && Array::Widen(costs[model.labels - 1]) < kInfinity;
        }
        return convex;
      },
      model.unary->stored);
}

// Makes a stage when its turn comes, or returns null if it would be of no use.
using Method = std::unique_ptr<Stage> (*)(const GridPointer&, const BestLabelling&, const SolverContext&);

// A message then costs far more than the few operations a label that it usually does.
bool HasWideParabola(const GridMrf& model) {
  constexpr int kWide = 24;
  return model.prior.shape == PriorShape::kQuadratic && model.prior.truncation > kWide * kWide &&
         model.labels > 2 * kWide && model.prior.weight > 0 && ChooseEncoding(model).type != LaneType::kDouble;
}

std::vector<Method> ChooseMethods(const GridMrf& model) {
  const Method reweighting = [](const auto& grid, const auto&, const auto&) { return MakeReweighting(grid); };
  // It can mend a large region that message passing has settled on wrongly.
  const Method expansion = [](const auto& grid, const auto& best, const auto& context) {
    constexpr int kCycles = 3;
    return IsMetric(*grid) ? MakeDelegation("expansion moves", grid, MakeExpansion(grid, best.labels, kCycles, context))
                           : nullptr;
  };
  if (IsBinarySubmodular(model)) {
    return {[](const auto& grid, const auto&, const auto& context) {
      return MakeDelegation("a minimum cut", grid, MakeCut(grid, context));
    }};
  }
  // Messages on such costs have no fast envelope.
  if (model.edge_cost) return {expansion, reweighting};
  constexpr int kSampleStride = 251;
  if (!HasWideParabola(model) || !HasConvexUnary(model, kSampleStride)) return {reweighting, expansion};
  return {[](const auto& grid, const auto&, const auto&) { return MakeRelaxation(grid); },
          [](const auto& grid, const auto&, const auto&) { return MakeNudging(grid); },
          [](const auto& grid, const auto&, const auto&) {
            const bool is_truncated = grid->prior.truncation < (grid->labels - 1.0) * (grid->labels - 1);
            return is_truncated || !HasConvexUnary(*grid, 1) ? MakeReweighting(grid) : nullptr;
          }};
}

class Automatic final : public Solver {
 public:
  Automatic(GridPointer model, const AutoOptions& options, const SolverContext& context)
      : Solver(context, options.iterations),
        model_(std::move(model)),
        best_(*model_, pool()),
        methods_(ChooseMethods(*model_)) {
    // If the evidence pays nothing to the prior, it is the answer.
    if (model_->HasAttractivePrior() && best_.energy.prior == 0) {
      best_.OfferBound(best_.energy.total());
      set_method("the evidence alone");
      Plan({});
    } else {
      BeginStage();
    }
  }

  Automatic(const Automatic& other)
      : Solver(other),
        model_(other.model_),
        best_(other.best_),
        methods_(other.methods_),

        stage_(other.stage_ ? other.stage_->Clone() : nullptr) {}

  Answer answer() const override {
    Answer answer = best_.ToAnswer();
    if (cursor().step == 0) answer.stage = "the evidence alone";
    return answer;
  }
  Explanation Explain(const Probe& /*probe*/) const override { return stage_->Explain(cursor().sweep); }
  Explanation Inspect(Pixel pixel) const override { return ExplainLocalEnergy(*model_, best_.labels, pixel); }
  std::unique_ptr<Solver> Clone() const override { return std::make_unique<Automatic>(*this); }
  size_t bytes() const override { return (stage_ ? stage_->bytes() : 0) + best_.labels.size() * sizeof(Label); }

 private:
  void BeginStage() {
    std::unique_ptr<Stage> next;
    for (; !next && !methods_.empty(); methods_.erase(methods_.begin()))
      next = methods_.front()(model_, best_, context());
    if (!next) return Finish("converged");
    stage_ = std::move(next);
    set_method(method() + (method().empty() ? "" : ", then ") + stage_->name());
    Plan(stage_->Sweeps());
  }

  int64_t Run(int64_t begin, int64_t end) override {
    while (begin < end && stage_->Step(cursor().sweep, best_, pool(), seconds_left())) ++begin;
    return begin;
  }

  void EndIteration() override {
    if (best_.IsWithin(0)) return Finish("exact");
    if (best_.bound && best_.energy.total() - *best_.bound <= kNegligibleGap * best_.excess()) return Finish("gap");
    if (stage_->EndIteration(best_, pool())) return Plan(stage_->Sweeps());
    BeginStage();
  }

  GridPointer model_;
  BestLabelling best_;
  std::vector<Method> methods_;  // those still to come
  std::unique_ptr<Stage> stage_;
};

}  // namespace

SolverType GridAutomatic() {
  return DefineSolver<GridMrf>(
      {.name = "auto",
       .title = "Automatic",
       .summary = "Combines whichever methods reach a low energy soonest on this model, and stops by itself.",
       .step_name = "step"},
      OptionTable<AutoOptions>().Add(&AutoOptions::iterations, IterationsOption("It usually stops sooner.")),
      kConstruct<Automatic>);
}

}  // namespace mrf
