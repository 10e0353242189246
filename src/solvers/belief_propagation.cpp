// Belief propagation on a grid (Pearl, 1988; the sweeps are those of Tappen and Freeman, 2003).
//
//   mᵢⱼ(xⱼ) = min over xᵢ of [pair(xᵢ, xⱼ) + hᵢ(xᵢ)],   hᵢ = unaryᵢ + Σ mₖᵢ over every neighbour k but j
//   beliefᵢ = unaryᵢ + Σ mₖᵢ over every neighbour k
//
// Sum-product is the same with −T ln Σ exp(−·/T) in place of min.

#include <fmt/format.h>

#include <utility>

#include "solvers/message_options.h"
#include "solvers/messages/coarsen.h"
#include "solvers/messages/directed_messages.h"
#include "solvers/messages/message_order.h"
#include "solvers/solver_type.h"

namespace mrf {
namespace {

enum class Schedule { kSweeps, kSynchronous };

struct BpOptions : MessageOptions {
  Schedule schedule = Schedule::kSweeps;
  int levels = 1;
  int level_iterations = 2;
};

OptionTable<BpOptions> Table() {
  OptionTable<BpOptions> table;
  return AddMessageOptions(table)
      .Add(&BpOptions::schedule,
           {.key = "schedule",
            .label = "Schedule",
            .help = "Sweeps go left, right, up and down, and each message uses the one just before it. Synchronous "
                    "messages all use the last iteration's, so news travels one pixel an iteration.",
            .choices = {"sweeps", "synchronous"}})
      .Add(
          &BpOptions::levels,
          {.key = "levels",
           .label = "Levels",
           .help =
               "Coarse to fine: with more than 1, BP first runs on blocks of pixels, halving their size at each level.",
           .min = 1,
           .max = 8,
           .placement = Placement::kAdvanced})
      .Add(&BpOptions::level_iterations, {.key = "level-iterations",
                                          .label = "Each level",
                                          .help = "Iterations at each coarse level. They count towards the total.",
                                          .min = 1,
                                          .max = 1000,
                                          .slider = {1, 10},
                                          .placement = Placement::kAdvanced});
}

template <class T>
class BeliefPropagation final : public Solver {
 public:
  BeliefPropagation(const GridPointer& model, const Encoding& encoding, const BpOptions& options, double temperature,
                    const SolverContext& context)
      : Solver(context, options.iterations),
        options_(options),
        encoding_(encoding),
        temperature_(temperature),
        levels_(Pyramid(model)),
        messages_(levels_.back(), encoding, options.damping, temperature, pool()) {
    if (options.start == StartingMessages::kRandom) messages_.Randomise(context.seed, pool());
    PlanSweeps();
  }

  Answer answer() const override {
    const bool backtracks = model().is_chain() && cursor().iteration > 0 && temperature_ == 0;
    Answer answer{.labels = backtracks ? messages_.Backtrack() : messages_.LeastBeliefs(pool()), .stage = Stage()};
    if (level() == 0) return answer;
    // A block's label, where its pixel allows it.
    const GridMrf& fine = *levels_[0];
    const Labelling blocks = std::exchange(answer.labels, fine.Evidence(pool()));
    for (int index = 0; index < fine.pixels(); ++index) {
      const Label label = blocks[model().Index(BlockOf(fine.PixelAt(index)))];
      if (fine.Unary(index, label) < kInfinity) answer.labels[index] = label;
    }
    return answer;
  }

  Marginals marginals() const override {
    return temperature_ > 0 && level() == 0 ? messages_.Marginals(pool()) : Marginals{};
  }

  Explanation Explain(const Probe& probe) const override {
    const int direction = directions_[cursor().sweep];
    const Pixel sender = DirectionSweep(model(), direction).Sender(cursor().offset);
    Explanation explanation = ExplainMessage(model(), sender, direction,
                                             SumLines(model(), sender, messages_.IncomingAt(sender), "h", direction),
                                             messages_.Preview(sender, direction), probe, temperature_);
    if (options_.damping > 0) explanation.summary += " Damping then mixes in the old message.";
    if (options_.schedule == Schedule::kSynchronous) explanation.summary += " It takes effect when the iteration ends.";
    return InPixels(std::move(explanation));
  }

  Explanation Inspect(Pixel pixel) const override {
    Explanation explanation = ExplainBelief(model(), BlockOf(pixel), messages_.IncomingAt(BlockOf(pixel)));
    if (temperature_ > 0)
      explanation.lines.push_back(BoltzmannLine("marginal", explanation.lines.back().values, temperature_));
    return InPixels(std::move(explanation));
  }

  std::optional<int64_t> StepOf(Pixel pixel) const override {
    return DirectionSweep(model(), directions_[cursor().sweep]).MessageOf(BlockOf(pixel));
  }
  std::unique_ptr<Solver> Clone() const override { return std::make_unique<BeliefPropagation>(*this); }
  size_t bytes() const override { return messages_.bytes(); }

 private:
  const GridMrf& model() const { return messages_.model(); }
  int level() const { return static_cast<int>(levels_.size()) - 1; }
  Pixel BlockOf(Pixel pixel) const { return {pixel.x >> level(), pixel.y >> level()}; }

  // The finest first. Every level gets its turn, and the finest at least one iteration.
  std::vector<GridPointer> Pyramid(const GridPointer& finest) const {
    constexpr int kSmallestSide = 4;
    std::vector<GridPointer> levels{finest};
    const int most = std::min(options_.levels, 1 + (options_.iterations - 1) / options_.level_iterations);
    while (std::ssize(levels) < most && std::min(levels.back()->width, levels.back()->height) >= 2 * kSmallestSide) {
      levels.push_back(Coarsen(levels.back(), pool()));
    }
    return levels;
  }

  void PlanSweeps() {
    std::vector<Sweep> sweeps;
    directions_.clear();
    for (int direction = 0; direction < model().neighbours; ++direction) {
      if (const int64_t messages = DirectionSweep(model(), direction).messages(); messages > 0) {
        sweeps.push_back({std::string(kDirections[direction].name), messages});
        directions_.push_back(direction);
      }
    }
    Plan(std::move(sweeps));
  }

  Explanation InPixels(Explanation explanation) const {
    if (level() > 0) explanation.title += fmt::format(", in {0}×{0} blocks", 1 << level());
    for (std::optional<Pixel>* mark : {&explanation.from, &explanation.to}) {
      if (*mark) *mark = Pixel{(*mark)->x << level(), (*mark)->y << level()};
    }
    return explanation;
  }

  // The moments that the lecture stops at.
  std::string Stage() const {
    if (level() > 0) return fmt::format("{0}×{0} blocks", 1 << level());
    if (cursor().step == 0)
      return options_.start == StartingMessages::kZero ? "the evidence alone" : "evidence and random messages";
    if (options_.schedule != Schedule::kSweeps || options_.levels > 1 || directions_.size() != 4 ||
        cursor().offset != 0)
      return "";
    if (cursor().sweeps == 2) return "rows solved alone: streaks";
    return cursor().sweeps == 4 ? "columns repair the streaks" : "";
  }

  int64_t Run(int64_t begin, int64_t end) override {
    if (options_.schedule == Schedule::kSweeps) messages_.Send(directions_[cursor().sweep], begin, end, pool());
    return end;
  }

  void EndIteration() override {
    // Synchronous messages cannot be seen until all are sent, so they are all computed then, with no second copy.
    if (options_.schedule == Schedule::kSynchronous) messages_.SendAtOnce(directions_, pool());
    if (level() == 0 || cursor().iteration % options_.level_iterations != 0) return;
    DirectedMessages<T> finer(levels_[level() - 1], encoding_, options_.damping, temperature_, pool());
    finer.Refine(messages_, pool());
    messages_ = std::move(finer);
    levels_.pop_back();
    PlanSweeps();
  }

  BpOptions options_;
  Encoding encoding_;
  double temperature_;               // 0 for min-sum
  std::vector<GridPointer> levels_;  // those not yet finished
  DirectedMessages<T> messages_;
  std::vector<int> directions_;  // of the sweeps
};

std::unique_ptr<Solver> Make(const GridPointer& model, const BpOptions& options, double temperature,
                             const SolverContext& context) {
  // A label that is this many temperatures dearer than dominance needs has a probability below a double's last digit.
  constexpr double kNegligible = 80;
  const Encoding encoding = temperature > 0 ? WideEncoding(*model, kNegligible * temperature) : ChooseEncoding(*model);
  return WithLaneType(encoding.type, [&]<class T>(T) -> std::unique_ptr<Solver> {
    return std::make_unique<BeliefPropagation<T>>(model, encoding, options, temperature, context);
  });
}

}  // namespace

SolverType GridBeliefPropagation() {
  return DefineSolver<GridMrf>(
      {.name = "bp",
       .title = "Belief propagation",
       .summary = "Each pixel tells its neighbours what every label would cost the part of the picture behind it.",
       .step_name = "message"},
      Table(), [](const GridPointer& model, const BpOptions& options, const SolverContext& context) {
        return Make(model, options, 0, context);
      });
}

SolverType GridSumProduct() {
  return DefineSolver<GridMrf>(
      {.name = "sum-product",
       .title = "Sum-product BP",
       .summary = "Belief propagation that adds up over labels instead of minimising, which estimates the marginals.",
       .step_name = "message",
       .gives_marginals = true},
      Table(), [](const GridPointer& model, const BpOptions& options, const SolverContext& context) {
        return Make(model, options, model->temperature, context);
      });
}

}  // namespace mrf
