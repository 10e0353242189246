// TRW-S (Kolmogorov, 2006): message passing with a lower bound that never falls. messages/reweighted_messages.h has the
// equations. The backward sweep also decides the labels, each given those already decided.

#include <fmt/format.h>

#include "base/text.h"
#include "solvers/best_labelling.h"
#include "solvers/messages/reweighted_messages.h"
#include "solvers/solver_type.h"

namespace mrf {
namespace {

struct TrwsOptions {
  int iterations = 100;
  double gap = 0;
};

OptionTable<TrwsOptions> Table() {
  return OptionTable<TrwsOptions>()
      .Add(&TrwsOptions::iterations, IterationsOption())
      .Add(&TrwsOptions::gap, {.key = "gap",
                               .label = "Stop at gap",
                               .help = "Stop once the energy is within this many percent of the lower bound.",
                               .max = 100,
                               .slider = {0, 2},
                               .placement = Placement::kAdvanced});
}

// Numbers the messages of the forward sweep. The backward sweep is the same with the picture turned half round.
class SweepOrder {
 public:
  explicit SweepOrder(const GridMrf& model) : model_(model) {}

  int64_t MessagesBefore(int turn) const {
    const Pixel pixel = model_.PixelAt(turn);
    int64_t count = 0;
    for (int direction = 1; direction < model_.neighbours; direction += 2) {
      const auto [dx, dy, name, origin] = kDirections[direction];
      const int columns = model_.width - std::abs(dx);
      count += int64_t{columns} * std::min(pixel.y, model_.height - dy);
      if (pixel.y < model_.height - dy) count += std::clamp(pixel.x - (dx < 0 ? 1 : 0), 0, columns);
    }
    return count;
  }

  // How many pixels have sent all their messages. A pixel's messages take effect together.
  int PixelsDone(int64_t messages) const {
    int low = 0;
    for (int high = model_.pixels(); low < high;) {
      const int middle = low + (high - low + 1) / 2;
      if (MessagesBefore(middle) <= messages) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

 private:
  const GridMrf& model_;
};

template <class T>
class TreeReweighted final : public Solver {
 public:
  TreeReweighted(const GridPointer& model, const Encoding& encoding, const TrwsOptions& options,
                 const SolverContext& context)
      : Solver(context, options.iterations),
        gap_(options.gap / 100),
        messages_(std::make_shared<LaneModel<T>>(model, encoding, pool()), pool()),
        best_(*model, pool()) {
    const int64_t messages = SweepOrder(*model).MessagesBefore(model->pixels());
    if (messages == 0) best_.OfferBound(best_.energy.total());
    Plan(messages > 0 ? std::vector<Sweep>{{"forward", messages}, {"backward", messages}} : std::vector<Sweep>{});
  }

  Answer answer() const override {
    Answer answer = best_.ToAnswer();
    if (cursor().step == 0) answer.stage = "the evidence alone";
    if (forward() || cursor().offset == 0) return answer;
    const Labelling decided = messages_.Labels(pool());
    answer.current = answer.labels;
    std::copy(decided.begin() + Turn() + 1, decided.end(), answer.current->begin() + Turn() + 1);
    return answer;
  }

  Explanation Explain(const Probe& probe) const override {
    const Pixel sender = model().PixelAt(Turn());
    int64_t earlier = cursor().offset - *StepOf(sender);
    int direction = forward() ? 1 : 0;
    while (!model().HasEdge(sender, direction) || earlier-- > 0) direction += 2;

    const Incoming incoming = messages_.IncomingAt(sender, forward(), Turn());
    std::vector<Line> lines = SumLines(model(), sender, incoming, "belief");
    std::vector<double> h = lines.back().values;
    for (int label = 0; label < model().labels; ++label)
      h[label] = messages_.fair_share() * h[label] - incoming[direction][label];
    lines.push_back({.name = "h", .values = h, .is_result = true});
    Explanation explanation = ExplainMessage(model(), sender, direction, std::move(lines),
                                             messages_.Preview(Options(), sender, direction / 2), probe);
    explanation.summary = fmt::format("As in BP, but h = {} × belief − the message from {}.",
                                      FormatNumber(messages_.fair_share()), kDirections[Opposite(direction)].origin);
    return explanation;
  }

  Explanation Inspect(Pixel pixel) const override {
    Explanation explanation = ExplainBelief(model(), pixel, messages_.IncomingAt(pixel, forward(), Turn()));
    explanation.summary = "An edge keeps only its latest message, so some are missing until the sweep gets here.";
    return explanation;
  }

  std::optional<int64_t> StepOf(Pixel pixel) const override {
    const int turn = forward() ? model().Index(pixel) : model().pixels() - 1 - model().Index(pixel);
    return turn + 1 < model().pixels() ? std::optional(SweepOrder(model()).MessagesBefore(turn)) : std::nullopt;
  }
  std::unique_ptr<Solver> Clone() const override { return std::make_unique<TreeReweighted>(*this); }
  size_t bytes() const override { return messages_.bytes() + best_.labels.size() * sizeof(Label); }

 private:
  const GridMrf& model() const { return *messages_.lanes().model; }
  bool forward() const { return cursor().sweep == 0; }
  PassOptions Options() const { return {.forward = forward(), .decode = !forward(), .share = messages_.fair_share()}; }

  // The index of the pixel whose turn it is.
  int Turn() const {
    const int done = SweepOrder(model()).PixelsDone(cursor().offset);
    return forward() ? done : model().pixels() - 1 - done;
  }

  int64_t Run(int64_t begin, int64_t end) override {
    const SweepOrder order(model());
    const PixelRange turns{order.PixelsDone(begin), order.PixelsDone(end)};
    const int pixels = model().pixels();
    messages_.Pass(Options(), forward() ? turns : PixelRange{pixels - turns.end, pixels - turns.begin}, pool());
    return end;
  }

  void EndIteration() override {
    best_.Offer(model(), messages_.Labels(pool()), pool());
    best_.OfferBound(messages_.Bound());
    if (best_.IsWithin(gap_)) Finish(best_.IsWithin(0) ? "exact" : "gap");
  }

  double gap_;
  ReweightedMessages<T> messages_;
  BestLabelling best_;
};

}  // namespace

SolverType GridTreeReweighted() {
  return DefineSolver<GridMrf>(
      {.name = "trws",
       .title = "TRW-S",
       .summary = "Passes messages along rows and columns so that it can also prove a lower bound on the energy.",
       .step_name = "message"},
      Table(), [](const GridPointer& model, const TrwsOptions& options, const SolverContext& context) {
        const Encoding encoding = ChooseEncoding(*model);
        return WithLaneType(encoding.type, [&]<class T>(T) -> std::unique_ptr<Solver> {
          return std::make_unique<TreeReweighted<T>>(model, encoding, options, context);
        });
      });
}

}  // namespace mrf
