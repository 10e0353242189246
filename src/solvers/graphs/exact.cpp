// Exact inference by variable elimination. Summing a variable out of the tables that mention it leaves one table over
// its neighbours. After the last, what remains is Z; with minima in place of sums, it is the least energy. Going back
// through the variables then gives each one's marginal and its MAP label.

#include <fmt/ranges.h>

#include "base/error.h"
#include "base/text.h"
#include "solvers/graphs/elimination.h"
#include "solvers/graphs/elimination_order.h"
#include "solvers/graphs/reduced_graph.h"
#include "solvers/solver_type.h"

namespace mrf {
namespace {

struct ExactOptions {
  int iterations = 1;
};

class Exact final : public Solver {
 public:
  Exact(const GraphPointer& graph, const ExactOptions& options, const SolverContext& context)
      : Solver(context, options.iterations),
        graph_(graph),
        order_(FindEliminationOrder(*graph, false)),
        minima_(graph, order_.variables, Domain::kMinimum),
        sums_(graph, order_.variables, Domain::kScaled),
        labels_(ReducedGraph(graph).Evidence()),
        marginals_(graph->size()) {
    Plan({{"eliminate", graph->size()}, {"go back", graph->size()}});
  }

  Answer answer() const override {
    Answer answer{.labels = labels_};
    if (cursor().sweeps == 0) return answer;
    answer.log_z = -sums_.total();
    answer.lower_bound = minima_.total();
    if (cursor().iteration == 0) return answer;
    answer.lower_bound = graph_->Evaluate(labels_).total();
    answer.marginals = marginals_;
    return answer;
  }

  Explanation Explain(const Probe& /*probe*/) const override {
    const int turn = TurnOf(cursor().step);
    const int variable = order_.variables[turn];
    const std::string& name = graph_->variables[variable].name;
    const std::vector<int> separator = sums_.Separator(turn);
    std::vector<std::string_view> names;
    names.reserve(separator.size());
    for (const int other : separator) names.push_back(graph_->variables[other].name);
    const std::string others = names.empty() ? "nothing" : fmt::format("{}", fmt::join(names, ", "));
    if (cursor().sweep == 1) {
      return {
          .title = "Back to " + name,
          .summary =
              "Its MAP label is the one that was best for its neighbours' labels, which are now known. Its marginal "
              "follows from theirs.",
          .lines = {{"given", others}, {"MAP label", std::to_string(minima_.Winner(turn, labels_))}},
          .variable = variable};
    }
    return {
        .title = "Eliminate " + name,
        .summary =
            "Combine the tables that mention it, and sum over its labels. That leaves one table over its neighbours.",
        .lines = {{"tables combined", std::to_string(sums_.TablesAt(turn))},
                  {"new table over", others},
                  {"its entries", FormatNumber(graph_->TableSize(separator))},
                  {"width of this order", std::to_string(order_.width)}},
        .variable = variable};
  }
  std::unique_ptr<Solver> Clone() const override { return std::make_unique<Exact>(*this); }
  size_t bytes() const override {
    return static_cast<size_t>(order_.entries) * (sizeof(double) + sizeof(Label)) + size_t{200} * graph_->size();
  }

 private:
  int TurnOf(int64_t step) const {
    return static_cast<int>(step < graph_->size() ? step : 2 * graph_->size() - 1 - step);
  }

  bool Sum(int64_t step) {
    const int turn = TurnOf(step);
    return step < graph_->size() ? sums_.Eliminate(turn) : sums_.Distribute(turn, marginals_[order_.variables[turn]]);
  }

  void SumSafely(int64_t step) {
    if (Sum(step)) return;
    sums_ = Elimination(graph_, order_.variables, Domain::kLog);
    for (int64_t earlier = 0; earlier <= step; ++earlier) Sum(earlier);
  }

  int64_t Run(int64_t begin, int64_t end) override {
    constexpr double kEntriesWorthAThread = 1e6;
    const int threads = order_.entries > kEntriesWorthAThread ? std::min(2, pool().size()) : 1;
    for (int64_t offset = begin; offset < end; ++offset) {
      if (offset > begin && out_of_time()) return offset;
      const int64_t step = cursor().sweep * graph_->size() + offset;
      if (cursor().sweep == 1) {
        labels_[order_.variables[TurnOf(step)]] = minima_.Winner(TurnOf(step), labels_);
        SumSafely(step);
        continue;
      }
      pool().Run(threads, [&](int thread) {
        if (thread == 0) SumSafely(step);
        if (thread == threads - 1) minima_.Eliminate(TurnOf(step));
      });
      if (minima_.total() == kInfinity) throw NoStateIsPossible();
    }
    return end;
  }
  void EndIteration() override { Finish("exact"); }

  GraphPointer graph_;
  EliminationOrder order_;
  Elimination minima_;
  Elimination sums_;
  Labelling labels_;
  std::vector<Costs> marginals_;
};

std::string Objection(const Model& model) {
  const FactorGraph& graph = *ModelAs<FactorGraph>(model);
  const EliminationOrder order = FindEliminationOrder(graph, true);
  if (order.fits()) return "";
  return fmt::format(
      "this model is too wide for exact inference: the best order found has width {}{}, and its tables would "
      "not fit in memory; use {} for the MAP state, or sum-product for marginals",
      order.width, order.is_complete ? "" : " or more", PairwiseObjection(graph, "").empty() ? "trws" : "bp");
}

}  // namespace

SolverType GraphExact() {
  return DefineSolver<FactorGraph>(
      {.name = "exact",
       .title = "Exact (elimination)",
       .summary = "Sums out one variable at a time, for Z, the marginals and the MAP state.",
       .step_name = "variable",
       .gives_marginals = true,
       .objection = Objection},
      OptionTable<ExactOptions>().Add(&ExactOptions::iterations, SingleIterationOption()), kConstruct<Exact>);
}

}  // namespace mrf
