// Min-sum belief propagation on a grid (Pearl, 1988; the sweeps are those of Tappen and Freeman, 2003).
//
//   mᵢⱼ(xⱼ) = min over xᵢ of [pair(xᵢ, xⱼ) + hᵢ(xᵢ)],   hᵢ = unaryᵢ + Σ mₖᵢ over every neighbour k but j
//   beliefᵢ = unaryᵢ + Σ mₖᵢ over every neighbour k

#include "base/random.h"
#include "solvers/messages/explain_message.h"
#include "solvers/messages/lane_model.h"
#include "solvers/messages/message_order.h"
#include "solvers/solver_type.h"

namespace mrf {
namespace {

enum class Schedule { kSweeps, kSynchronous };
enum class Start { kZero, kRandom };

struct BpOptions {
  int iterations = 30;
  Schedule schedule = Schedule::kSweeps;
  Start start = Start::kZero;
  double damping = 0;
};

OptionTable<BpOptions> Table() {
  return OptionTable<BpOptions>()
      .Add(&BpOptions::iterations, IterationsOption())
      .Add(&BpOptions::schedule,
           {.key = "schedule",
            .label = "Schedule",
            .help = "Sweeps go left, right, up and down, and each message uses the one just before it. Synchronous "
                    "messages all use the last iteration's, so news travels one pixel an iteration.",
            .choices = {"sweeps", "synchronous"}})
      .Add(&BpOptions::start, {.key = "start",
                               .label = "Start",
                               .help = "What the messages hold before the first is sent.",
                               .choices = {"zero", "random"},
                               .placement = Placement::kAdvanced})
      .Add(&BpOptions::damping, {.key = "damping",
                                 .label = "Damping",
                                 .help = "The share of the old message that is kept. It calms oscillation.",
                                 .max = 0.99,
                                 .placement = Placement::kAdvanced});
}

template <class T>
class BeliefPropagation final : public Solver {
 public:
  BeliefPropagation(const GridPointer& model, const Encoding& encoding, const BpOptions& options,
                    const SolverContext& context)
      : Solver(context, options.iterations),
        options_(options),
        lanes_(std::make_shared<LaneModel<T>>(model, encoding, pool())) {
    std::vector<Sweep> sweeps;
    for (int direction = 0; direction < model->neighbours; ++direction) {
      sent_.emplace_back(lanes_->layout, model->labels).Clear(pool());
      if (options.start == Start::kRandom) Randomise(direction);
      if (const int64_t messages = DirectionSweep(*model, direction).messages(); messages > 0) {
        sweeps.push_back({std::string(kDirections[direction].name), messages});
        directions_.push_back(direction);
      }
    }
    Plan(std::move(sweeps));
  }

  Answer answer() const override {
    return {.labels = model().is_chain() && cursor().iteration > 0 ? Backtrack() : LeastBeliefs(), .stage = Stage()};
  }

  Explanation Explain(const Probe& probe) const override {
    const int direction = directions_[cursor().sweep];
    const Pixel sender = DirectionSweep(model(), direction).Sender(cursor().offset);
    const auto message = PreviewPixel(Sending(direction), sender, 1)[0];
    Explanation explanation =
        ExplainMessage(model(), sender, direction, SumLines(model(), sender, IncomingAt(sender), "h", direction),
                       lanes_->Energies(message), probe);
    if (options_.damping > 0) explanation.summary += " Damping then mixes in the old message.";
    if (options_.schedule == Schedule::kSynchronous) explanation.summary += " It takes effect when the iteration ends.";
    return explanation;
  }

  Explanation Inspect(Pixel pixel) const override { return ExplainBelief(model(), pixel, IncomingAt(pixel)); }
  std::optional<int64_t> StepOf(Pixel pixel) const override {
    return DirectionSweep(model(), directions_[cursor().sweep]).MessageOf(pixel);
  }
  std::unique_ptr<Solver> Clone() const override { return std::make_unique<BeliefPropagation>(*this); }
  size_t bytes() const override { return lanes_->bytes() + sent_.size() * sent_[0].bytes(); }

 private:
  const GridMrf& model() const { return *lanes_->model; }

  // The moments that the lecture stops at.
  std::string Stage() const {
    if (cursor().step == 0)
      return options_.start == Start::kZero ? "the evidence alone" : "evidence and random messages";
    if (options_.schedule != Schedule::kSweeps || directions_.size() != 4 || cursor().offset != 0) return "";
    if (cursor().sweeps == 2) return "rows solved alone: streaks";
    return cursor().sweeps == 4 ? "columns repair the streaks" : "";
  }

  int64_t Run(int64_t begin, int64_t end) override {
    if (options_.schedule == Schedule::kSynchronous) return end;
    const int direction = directions_[cursor().sweep];
    const DirectionSweep sweep(model(), direction);
    RunWavefront(Sending(direction), {&sent_[direction]}, sweep.order(), sweep.Senders(begin, end), pool());
    return end;
  }

  // Synchronous messages cannot be seen until all are sent, so they are all computed then, with no second copy.
  void EndIteration() override {
    if (options_.schedule != Schedule::kSynchronous) return;
    std::vector<Stencil<T>> parts;
    Outputs<T> outputs;
    for (const int direction : directions_) {
      parts.push_back(Sending(direction));
      outputs.push_back(&sent_[direction]);
    }
    RunWavefront(Together(std::move(parts)), outputs, Order::kSynchronous, lanes_->all_pixels(), pool());
  }

  // Reads the message from each neighbour, in the order of the directions.
  Stencil<T> Listening() const {
    Stencil<T> stencil = lanes_->NewStencil();
    for (int from = 0; from < model().neighbours; ++from) stencil.reads.push_back({&sent_[Opposite(from)], from});
    return stencil;
  }

  // Leaves out the receiver's message, and reads the old message last.
  Stencil<T> Sending(int direction) const {
    Stencil<T> stencil = Listening();
    stencil.reads.erase(stencil.reads.begin() + kMessageInputs + direction);
    stencil.reads.push_back({&sent_[direction]});
    stencil.scratch_vectors = model().labels + lanes_->prior.scratch_vectors();
    stencil.kernel = [this, options = SendOptions{model().neighbours, direction, options_.damping}](
                         const Cells<T>& cells) { lanes_->kernels.send(lanes_->prior, options, cells); };
    return stencil;
  }

  Labelling LeastBeliefs() const {
    Field<T> labels(lanes_->layout, 1);
    Stencil<T> stencil = Listening();
    stencil.kernel = [this](const Cells<T>& cells) {
      lanes_->kernels.decide(model().labels, model().neighbours, cells);
    };
    RunWavefront(stencil, {&labels}, Order::kForward, lanes_->all_pixels(), pool());
    return lanes_->ToLabelling(labels, pool());
  }

  // Tied beliefs can belong to different optima, so each pixel of a chain chooses given the label before it.
  Labelling Backtrack() const {
    const int onward = directions_.back();
    Labelling labels(model().pixels());
    for (int index = 0; index < model().pixels(); ++index) {
      const Pixel pixel = model().PixelAt(index);
      std::vector<double> costs = UnaryCosts(model(), pixel);
      const std::vector<double> ahead = IncomingAt(pixel)[onward];
      const double least = std::ranges::min(costs);
      for (int label = 0; label < model().labels; ++label) {
        costs[label] -= least;
        if (!ahead.empty()) costs[label] += ahead[label];
        if (index > 0) costs[label] += model().Pair(pixel, Opposite(onward), label, labels[index - 1]);
      }
      labels[index] = static_cast<Label>(Cheapest(costs));
    }
    return labels;
  }

  Incoming IncomingAt(Pixel pixel) const {
    Incoming incoming(model().neighbours);
    for (int from = 0; from < model().neighbours; ++from) {
      if (model().HasEdge(pixel, from))
        incoming[from] = lanes_->Energies(sent_[Opposite(from)], Neighbour(pixel, from));
    }
    return incoming;
  }

  void Randomise(int direction) {
    model().ForRows(pool(), [&](int begin, int end) {
      for (int index = begin * model().width; index < end * model().width; ++index) {
        const Pixel pixel = model().PixelAt(index);
        if (!model().HasEdge(pixel, direction)) continue;
        const uint64_t key = Hash(context().seed, direction, index);
        T* message = sent_[direction].Values(pixel);
        for (int label = 0; label < model().labels; ++label) {
          message[label * lanes_->layout.lanes] =
              static_cast<T>(Uniform(Scramble(key + label)) * lanes_->encoding.pair_range);
        }
      }
    });
  }

  BpOptions options_;
  std::shared_ptr<const LaneModel<T>> lanes_;
  std::vector<Field<T>> sent_;   // by direction, stored with the sender
  std::vector<int> directions_;  // of the sweeps
};

}  // namespace

SolverType GridBeliefPropagation() {
  return DefineSolver<GridMrf>(
      {.name = "bp",
       .title = "Belief propagation",
       .summary = "Each pixel tells its neighbours what every label would cost the part of the picture behind it.",
       .step_name = "message"},
      Table(), [](const GridPointer& model, const BpOptions& options, const SolverContext& context) {
        const Encoding encoding = ChooseEncoding(*model);
        return WithLaneType(encoding.type, [&]<class T>(T) -> std::unique_ptr<Solver> {
          return std::make_unique<BeliefPropagation<T>>(model, encoding, options, context);
        });
      });
}

}  // namespace mrf
