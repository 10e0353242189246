// Belief propagation on any factor graph (Pearl, 1988; Kschischang, Frey and Loeliger, 2001). A factor f tells variable
// j
//
//   m(xⱼ) = min over its other variables of [E_f(x) + Σᵢ hᵢ(xᵢ)],   hᵢ = unaryᵢ + the messages from i's other factors.
//
// For an edge, that is a message from one end to the other. Sum-product has −T ln Σ exp(−·/T) in place of min.

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "base/error.h"
#include "base/random.h"
#include "base/text.h"
#include "model/model_card.h"
#include "solvers/graphs/message_schedule.h"
#include "solvers/message_options.h"
#include "solvers/solver_type.h"

namespace mrf {
namespace {

struct GraphBpOptions : MessageOptions {
  GraphBpOptions() { iterations = 1000; }
  GraphSchedule schedule = GraphSchedule::kSequential;
  std::string order;
};

OptionTable<GraphBpOptions> Table() {
  OptionTable<GraphBpOptions> table;
  return AddMessageOptions(table)
      .Add(&GraphBpOptions::schedule,
           {.key = "schedule",
            .label = "Schedule",
            .help =
                "Sequential sends one at a time, through the variables and back. Synchronous messages all use the last "
                "iteration's. Two-pass goes from the leaves to a root and back, which is exact on a tree. With manual, "
                "you click the message to send.",
            .choices = {"sequential", "synchronous", "two-pass", "manual"}})
      .Add(&GraphBpOptions::order,
           {.key = "order",
            .label = "Order",
            .help = "For the manual schedule: the numbers of the messages to send, counted from 0 "
                    "through each factor's variables in turn.",
            .placement = Placement::kHidden});
}

class GraphBp final : public Solver {
 public:
  GraphBp(const GraphPointer& model, const GraphBpOptions& options, double temperature, const SolverContext& context)
      : Solver(context, options.iterations),
        options_(options),
        temperature_(temperature),
        graph_(std::make_shared<ReducedGraph>(model)),
        schedule_(std::make_shared<MessageSchedule>(*graph_, options.schedule, options.order)),
        is_forest_(IsForest(*model)) {
    for (const Link link : schedule_->links) {
      Costs& message = messages_.emplace_back(graph_->Labels(graph_->VariableOf(link)));
      for (size_t label = 0; label < message.size() && options.start == StartingMessages::kRandom; ++label) {
        message[label] = 2 * model->temperature * Uniform(Hash(context.seed, messages_.size(), label));
      }
    }
    waiting_ = messages_;
    Plan(schedule_->sweeps);
    if (IsManual() && finished()) Finish("manual");
  }

  Answer answer() const override {
    Answer answer{.residual = cursor().iteration > 0 && !IsManual() ? std::optional(last_residual_) : std::nullopt};
    for (int variable = 0; variable < graph_->size(); ++variable) {
      const Costs belief = Heard(variable, -1);
      answer.labels.push_back(static_cast<Label>(Cheapest(belief)));
      if (temperature_ > 0) answer.marginals.push_back(Boltzmann(belief, temperature_));
    }
    if (temperature_ > 0) answer.log_z = BetheLogZ();
    if (temperature_ == 0 && is_forest_ && cursor().iteration > 0 && !IsManual()) Backtrack(answer.labels);
    return answer;
  }

  Explanation Explain(const Probe& probe) const override { return ExplainSending(NextMessage(), probe); }
  // Sending a message changes nothing that it depends on, so its arithmetic still stands afterwards.
  Explanation Conclude(const Probe& probe) const override {
    if (!IsManual()) return {};
    if (sweeps().empty()) return {.title = "Your turn", .summary = "Click an arrow on the graph to send that message."};
    return ExplainSending(schedule_->order[0].back(), probe);
  }

  Diagram Draw() const override {
    Diagram diagram{.messages_are_clickable = IsManual()};
    for (size_t number = 0; number < messages_.size(); ++number) {
      const Link link = schedule_->links[number];
      diagram.messages.push_back(
          {graph_->couplings[link.coupling].factor, graph_->VariableOf(link), messages_[number]});
    }
    return diagram;
  }
  std::unique_ptr<Solver> Clone() const override { return std::make_unique<GraphBp>(*this); }
  size_t bytes() const override { return sizeof(*this) + messages_.size() * 100; }

 private:
  bool IsManual() const { return options_.schedule == GraphSchedule::kManual; }
  int NextMessage() const { return schedule_->order[cursor().sweep][cursor().offset]; }
  auto MessageOn() const {
    return [this](Link link) { return messages_[schedule_->Number(link)]; };
  }
  Costs Heard(int variable, int skipped_coupling) const {
    return graph_->LocalSum(variable, MessageOn(), skipped_coupling);
  }

  // The factor's energies plus h of each of its variables but one.
  Costs Totals(int index, int skipped_slot) const {
    const Coupling& coupling = graph_->couplings[index];
    Costs totals = coupling.energies;
    for (int slot = 0; slot < std::ssize(coupling.scope); ++slot) {
      if (slot == skipped_slot) continue;
      const Costs h = Heard(coupling.scope[slot], index);
      for (size_t entry = 0; entry < totals.size(); ++entry)
        totals[entry] += h[entry / coupling.strides[slot] % h.size()];
    }
    return totals;
  }

  // For each label of the receiver, the totals that it is minimised over.
  std::vector<Costs> Candidates(Link link) const {
    const Costs totals = Totals(link.coupling, link.slot);
    std::vector<Costs> candidates(graph_->Labels(graph_->VariableOf(link)));
    const size_t stride = graph_->couplings[link.coupling].strides[link.slot];
    for (size_t entry = 0; entry < totals.size(); ++entry)
      candidates[entry / stride % candidates.size()].push_back(totals[entry]);
    return candidates;
  }

  Costs Unshifted(Link link) const {
    Costs message;
    for (const Costs& totals : Candidates(link)) message.push_back(SoftMinimum(totals, temperature_));
    return message;
  }

  Costs NewMessage(int number) const {
    Costs message = Unshifted(schedule_->links[number]);
    const double least = std::ranges::min(message);
    if (least == kInfinity) throw NoStateIsPossible();
    for (size_t label = 0; label < message.size(); ++label) {
      message[label] -= least;
      if (options_.damping > 0)
        message[label] = (1 - options_.damping) * message[label] + options_.damping * messages_[number][label];
    }
    return message;
  }

  int64_t Run(int64_t begin, int64_t end) override {
    for (int64_t step = begin; step < end; ++step) {
      const int number = schedule_->order[cursor().sweep][step];
      Costs message = NewMessage(number);
      for (size_t label = 0; label < message.size(); ++label) {
        if (message[label] != messages_[number][label])
          residual_ = std::max(residual_, std::abs(message[label] - messages_[number][label]));
      }
      (options_.schedule == GraphSchedule::kSynchronous ? waiting_ : messages_)[number] = std::move(message);
    }
    return end;
  }

  void EndIteration() override {
    if (options_.schedule == GraphSchedule::kSynchronous) messages_ = waiting_;
    last_residual_ = std::exchange(residual_, 0);
    if (IsManual()) return Finish("manual");
    const bool is_one_round = is_forest_ && options_.schedule == GraphSchedule::kTwoPass && options_.damping == 0;
    const double scale = temperature_ > 0 ? temperature_ : graph_->spread / static_cast<double>(messages_.size());
    if (is_one_round || last_residual_ <= 1e-11 * scale) Finish(is_forest_ ? "exact" : "converged");
  }

  // Tied beliefs can belong to different optima, so each factor chooses given the variable nearer the root.
  void Backtrack(Labelling& labels) const {
    for (const Link parent : schedule_->outward) {
      const Coupling& coupling = graph_->couplings[parent.coupling];
      const Costs totals = Totals(parent.coupling, parent.slot);
      const Label given = labels[graph_->VariableOf(parent)];
      double least = kInfinity;
      graph_->ForEntries(coupling, [&](size_t entry, const std::vector<int>& state) {
        if (state[parent.slot] != given || totals[entry] >= least) return;
        least = totals[entry];
        for (size_t slot = 0; slot < state.size(); ++slot)
          labels[coupling.scope[slot]] = static_cast<Label>(state[slot]);
      });
    }
  }

  // ln Z ≈ Σ_f ln Z_f − Σᵢ (degreeᵢ − 1) ln Zᵢ, which is exact on a tree once the messages have settled.
  std::optional<double> BetheLogZ() const {
    double free_energy = graph_->constant;
    for (int index = 0; index < std::ssize(graph_->couplings); ++index)
      free_energy += SoftMinimum(Totals(index, -1), temperature_);
    for (int variable = 0; variable < graph_->size(); ++variable) {
      free_energy -=
          (static_cast<double>(graph_->links[variable].size()) - 1) * SoftMinimum(Heard(variable, -1), temperature_);
    }
    return std::isfinite(free_energy) ? std::optional(-free_energy / temperature_) : std::nullopt;
  }

  Explanation ExplainSending(int number, const Probe& probe) const {
    constexpr size_t kMostWrittenOut = 4;
    const Link link = schedule_->links[number];
    const int receiver = graph_->VariableOf(link);
    Explanation explanation{.title = fmt::format("Message {} → {}", graph_->Others(link), graph_->Name(receiver)),
                            .summary = temperature_ > 0
                                           ? "For each label, −T ln ∑ exp(−[h + E]/T) over the senders' labels."
                                           : "For each label, the least h + E over the senders' labels.",
                            .variable = receiver,
                            .message = number};
    std::vector<Line>& lines = explanation.lines;
    for (const int sender : graph_->couplings[link.coupling].scope) {
      if (sender != receiver)
        std::ranges::move(graph_->LocalLines(sender, MessageOn(), "h", link.coupling), std::back_inserter(lines));
    }
    const std::vector<Costs> candidates = Candidates(link);
    for (int label = 0; label < std::ssize(candidates); ++label) {
      if (candidates.size() > kMostWrittenOut && label != probe.label.value_or(0)) continue;
      lines.push_back({fmt::format("h + E(·, {})", label), "", candidates[label], Cheapest(candidates[label])});
    }
    lines.push_back({temperature_ > 0 ? "soft minimum" : "minimum", "", Unshifted(link)});
    lines.push_back(
        {.name = "new message", .values = finished() ? messages_[number] : NewMessage(number), .is_result = true});
    if (temperature_ > 0) lines.push_back(BoltzmannLine("as a potential", lines.back().values, temperature_));
    return explanation;
  }

  GraphBpOptions options_;
  double temperature_;  // 0 for min-sum
  std::shared_ptr<const ReducedGraph> graph_;
  std::shared_ptr<const MessageSchedule> schedule_;
  bool is_forest_;
  std::vector<Costs> messages_;
  std::vector<Costs> waiting_;  // synchronous messages, until the iteration ends
  double residual_ = 0;
  double last_residual_ = 0;
};

}  // namespace

SolverType GraphBeliefPropagation() {
  return DefineSolver<FactorGraph>(
      {.name = "bp",
       .title = "Belief propagation",
       .summary = "Passes min-sum messages along the edges, for the MAP state. Exact on a tree.",
       .step_name = "message"},
      Table(), [](const GraphPointer& model, const GraphBpOptions& options, const SolverContext& context) {
        return std::make_unique<GraphBp>(model, options, 0, context);
      });
}

SolverType GraphSumProduct() {
  return DefineSolver<FactorGraph>(
      {.name = "sum-product",
       .title = "Sum-product BP",
       .summary = "Passes sum-product messages, for the marginals. Exact on a tree; often overconfident on loops.",
       .step_name = "message",
       .gives_marginals = true},
      Table(), [](const GraphPointer& model, const GraphBpOptions& options, const SolverContext& context) {
        return std::make_unique<GraphBp>(model, options, model->temperature, context);
      });
}

}  // namespace mrf
