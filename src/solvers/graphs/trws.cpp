// TRW-S on a pairwise table model (Kolmogorov, 2006). The edges are covered by chains that follow the variables' order.
// A variable on n chains gives each γ = 1/n of its belief:
//
//   mᵢⱼ(xⱼ) = min over xᵢ of [γ·beliefᵢ(xᵢ) − mⱼᵢ(xᵢ) + E(xᵢ, xⱼ)]
//
// The chains' minima add up to a lower bound, which the backward sweep collects.

#include <fmt/format.h>

#include <utility>

#include "base/text.h"
#include "model/model_card.h"
#include "solvers/graphs/message_schedule.h"
#include "solvers/solver_type.h"

namespace mrf {
namespace {

struct GraphTrwsOptions {
  int iterations = 200;
};

class GraphTrws final : public Solver {
 public:
  GraphTrws(const GraphPointer& model, const GraphTrwsOptions& options, const SolverContext& context)
      : Solver(context, options.iterations),
        graph_(std::make_shared<ReducedGraph>(model, 2)),
        numbers_(std::make_shared<MessageSchedule>(*graph_, GraphSchedule::kTwoPass, "")),
        is_forest_(IsForest(*model)),
        best_(graph_->Evidence()),
        best_energy_(model->Evaluate(best_).total()) {
    for (const Link link : numbers_->links) messages_.emplace_back(graph_->Labels(graph_->VariableOf(link)));
    PlanChains();
    if (finished()) bound_ = best_energy_;
  }

  Answer answer() const override {
    return {.labels = best_, .lower_bound = bound_ ? std::optional(std::min(*bound_, best_energy_)) : std::nullopt};
  }

  Explanation Explain(const Probe& /*probe*/) const override {
    const Link link = Sent(cursor().sweep, cursor().offset);
    const int sender = graph_->VariableOf(Reverse(link));
    std::vector<Line> lines = graph_->LocalLines(sender, [this](Link in) { return MessageOn(in); }, "belief");
    lines.push_back({.name = "h", .values = Share(link), .is_result = true});
    lines.push_back({.name = "new message", .values = NewMessage(link).first, .is_result = true});
    return {.title = fmt::format("Message {} → {}", graph_->Name(sender), graph_->Name(graph_->VariableOf(link))),
            .summary = fmt::format("As in BP, but h = {} × belief − the receiver's message.",
                                   FormatNumber(1.0 / chains_[sender])),
            .lines = std::move(lines),
            .variable = graph_->VariableOf(link),
            .message = numbers_->Number(link)};
  }

  Diagram Draw() const override {
    Diagram diagram;
    for (const Link link : numbers_->links)
      diagram.messages.push_back({graph_->couplings[link.coupling].factor, graph_->VariableOf(link), MessageOn(link)});
    return diagram;
  }
  std::unique_ptr<Solver> Clone() const override { return std::make_unique<GraphTrws>(*this); }
  size_t bytes() const override { return sizeof(*this) + messages_.size() * 100; }

 private:
  static Link Reverse(Link link) { return {link.coupling, 1 - link.slot}; }
  Costs MessageOn(Link link) const { return messages_[numbers_->Number(link)]; }
  Costs Belief(int variable) const {
    return graph_->LocalSum(variable, [this](Link link) { return MessageOn(link); });
  }
  Link Sent(int sweep, int64_t step) const { return sweep == 0 ? forward_[step] : backward_[step]; }

  // On a tree, an order from the leaves inwards lets every variable give its whole belief, which makes one round exact.
  void PlanChains() {
    std::vector<bool> is_placed(graph_->size());
    const auto place = [&](int variable) {
      if (!is_placed[variable]) order_.push_back(variable);
      is_placed[variable] = true;
    };
    for (size_t i = 0; i < numbers_->outward.size() && is_forest_; ++i) {
      place(graph_->VariableOf(numbers_->outward[i]));
      place(graph_->VariableOf(Reverse(numbers_->outward[i])));
    }
    for (int variable = 0; variable < graph_->size(); ++variable) place(variable);
    turns_.resize(order_.size());
    for (int turn = 0; turn < std::ssize(order_); ++turn) turns_[order_[turn]] = turn;

    earlier_.resize(order_.size());
    chains_.resize(order_.size());
    for (const int variable : order_) {
      for (const Link link : graph_->links[variable]) {
        const bool leads_back = turns_[graph_->VariableOf(Reverse(link))] < turns_[variable];
        (leads_back ? backward_ : forward_).push_back(Reverse(link));
        earlier_[variable] += leads_back ? 1 : 0;
      }
      const int later = static_cast<int>(graph_->links[variable].size()) - earlier_[variable];
      chains_[variable] = is_forest_ ? 1 : std::max({1, earlier_[variable], later});
    }
    std::ranges::reverse(backward_);
    Plan(forward_.empty() ? std::vector<Sweep>{}
                          : std::vector<Sweep>{{"forward", std::ssize(forward_)}, {"backward", std::ssize(backward_)}});
  }

  Costs Share(Link link) const {
    const int sender = graph_->VariableOf(Reverse(link));
    Costs h = Belief(sender);
    const Costs back = MessageOn(Reverse(link));
    for (size_t label = 0; label < h.size(); ++label) h[label] = h[label] / chains_[sender] - back[label];
    return h;
  }

  // And the constant that was taken out of it.
  std::pair<Costs, double> NewMessage(Link link) const {
    const Coupling& coupling = graph_->couplings[link.coupling];
    const Costs h = Share(link);
    Costs message(graph_->Labels(graph_->VariableOf(link)), kInfinity);
    graph_->ForEntries(coupling, [&](size_t entry, const std::vector<int>& labels) {
      double& least = message[labels[link.slot]];
      least = std::min(least, h[labels[1 - link.slot]] + coupling.energies[entry]);
    });
    const double shift = std::ranges::min(message);
    for (double& value : message) value -= shift;
    return {message, shift};
  }

  int64_t Run(int64_t begin, int64_t end) override {
    for (int64_t step = begin; step < end; ++step) {
      const Link link = Sent(cursor().sweep, step);
      auto [message, shift] = NewMessage(link);
      messages_[numbers_->Number(link)] = std::move(message);
      if (cursor().sweep == 1) shifts_ += shift;
    }
    return end;
  }

  void EndIteration() override {
    double bound = graph_->constant + std::exchange(shifts_, 0);
    Labelling labels(graph_->size());
    for (const int variable : order_) {
      const double chains_ending = chains_[variable] - earlier_[variable];
      bound += chains_ending / chains_[variable] * std::ranges::min(Belief(variable));
      labels[variable] = static_cast<Label>(Cheapest(graph_->LocalSum(variable, [&](Link link) {
        return turns_[graph_->VariableOf(Reverse(link))] < turns_[variable] ? graph_->Slice(link, labels)
                                                                            : MessageOn(link);
      })));
    }
    if (const double energy = graph_->model->Evaluate(labels).total(); energy < best_energy_) {
      best_energy_ = energy;
      best_ = labels;
    }
    bound_ = std::max(bound, bound_.value_or(bound));
    if (best_energy_ - *bound_ <= 1e-13 * (graph_->spread + std::abs(*bound_))) Finish("exact");
  }

  std::shared_ptr<const ReducedGraph> graph_;
  std::shared_ptr<const MessageSchedule> numbers_;
  bool is_forest_;
  std::vector<int> order_;
  std::vector<int> turns_;    // by variable
  std::vector<int> earlier_;  // how many of its neighbours come before it
  std::vector<int> chains_;
  std::vector<Link> forward_;
  std::vector<Link> backward_;
  std::vector<Costs> messages_;
  double shifts_ = 0;
  Labelling best_;
  double best_energy_;
  std::optional<double> bound_;
};

}  // namespace

SolverType GraphTreeReweighted() {
  return DefineSolver<FactorGraph>(
      {.name = "trws",
       .title = "TRW-S",
       .summary = "Passes messages along chains so that it can also prove a lower bound on the energy.",
       .step_name = "message",
       .objection = [](const Model& model) { return PairwiseObjection(*ModelAs<FactorGraph>(model), "trws"); }},
      OptionTable<GraphTrwsOptions>().Add(&GraphTrwsOptions::iterations, IterationsOption()), kConstruct<GraphTrws>);
}

}  // namespace mrf
