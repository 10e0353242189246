// The exact minimum of a binary submodular table model, as a minimum s–t cut (Kolmogorov and Zabih, 2004).
//
// A variable on the source's side has label 0. Moving each row's and then each column's least from an edge's table into
// the unaries leaves a submodular table with 0 for equal labels, and its other two entries are the capacities of the
// two arcs. Each step pushes flow along one shortest path (Edmonds and Karp, 1972), so that it can be watched. Pictures
// use the far faster flow in solvers/cuts.

#include <fmt/ranges.h>

#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "model/model_card.h"
#include "solvers/graphs/reduced_graph.h"
#include "solvers/solver_type.h"

namespace mrf {
namespace {

struct GraphCutOptions {
  int iterations = 1'000'000;
};

class GraphCut final : public Solver {
 public:
  GraphCut(const GraphPointer& model, const GraphCutOptions& options, const SolverContext& context)
      : Solver(context, options.iterations), model_(model), leaving_(model->size() + 2) {
    Build(ReducedGraph(model));
    Search();
    Plan(path_.empty() ? std::vector<Sweep>{} : std::vector<Sweep>{{"augment", 1}});
  }

  Answer answer() const override {
    Answer answer{.labels = Labelling(model_->size())};
    for (int variable = 0; variable < model_->size(); ++variable) answer.labels[variable] = IsReached(variable) ? 0 : 1;
    answer.lower_bound = path_.empty() ? model_->Evaluate(answer.labels).total() : constant_ + flow_;
    return answer;
  }

  Explanation Explain(const Probe& /*probe*/) const override {
    std::vector<Line> lines;
    lines.reserve(path_.size() + 2);
    for (const int arc : path_)
      lines.push_back(
          {fmt::format("spare {} → {}", Name(heads_[arc ^ 1]), Name(heads_[arc])), FormatNumber(spare_[arc])});
    lines.push_back({.name = "push the least", .text = FormatNumber(Bottleneck()), .is_result = true});
    lines.push_back({"flow so far", FormatNumber(flow_)});
    return {.title = "Push flow from s to t",
            .summary = "Along a shortest path that has spare capacity.",
            .lines = std::move(lines)};
  }

  Explanation Conclude(const Probe& /*probe*/) const override {
    return {.title = "The minimum cut",
            .summary = "No path has spare capacity. What s can still reach takes label 0, and the rest label 1.",
            .lines = {{"flow = cut", FormatNumber(flow_)},
                      {"+ constant", FormatNumber(constant_)},
                      {"= energy", FormatNumber(constant_ + flow_), {}, -1, true}}};
  }

  Diagram Draw() const override {
    Diagram diagram;
    std::vector<bool> is_on_path(heads_.size() / 2);
    for (const int arc : path_) is_on_path[arc / 2] = true;
    for (size_t arc = 0; arc < heads_.size(); arc += 2) {
      const bool is_cut = path_.empty() && IsReached(heads_[arc + 1]) && !IsReached(heads_[arc]);
      diagram.arcs.push_back(
          {heads_[arc + 1], heads_[arc], spare_[arc] + spare_[arc + 1], spare_[arc + 1], is_on_path[arc / 2], is_cut});
    }
    diagram.has_terminals = true;
    return diagram;
  }
  std::unique_ptr<Solver> Clone() const override { return std::make_unique<GraphCut>(*this); }
  size_t bytes() const override { return sizeof(*this) + heads_.size() * 20 + leaving_.size() * 40; }

 private:
  static constexpr int kUnreached = -1;
  int source() const { return model_->size(); }
  int sink() const { return model_->size() + 1; }
  std::string Name(int node) const {
    return node < source() ? model_->variables[node].name : (node == source() ? "s" : "t");
  }
  bool IsReached(int node) const { return node == source() || arrivals_[node] != kUnreached; }

  // Arc 2k + 1 is the reverse of arc 2k.
  void AddArc(int from, int to, double capacity) {
    if (!(capacity > 0)) return;
    for (const auto& [tail, head] : {std::pair{from, to}, {to, from}}) {
      leaving_[tail].push_back(static_cast<int>(heads_.size()));
      heads_.push_back(head);
      spare_.push_back(tail == from ? capacity : 0);
    }
  }

  void Build(const ReducedGraph& graph) {
    std::vector<Costs> unary = graph.unary;
    for (Costs& costs : unary) costs.resize(2, kInfinity);
    constant_ = graph.constant;
    for (const Coupling& coupling : graph.couplings) {
      const auto [x, y] = std::pair(coupling.scope[0], coupling.scope[1]);
      std::array<std::array<double, 2>, 2> table{{{kInfinity, kInfinity}, {kInfinity, kInfinity}}};
      graph.ForEntries(coupling, [&](size_t entry, const std::vector<int>& labels) {
        table[labels[0]][labels[1]] = coupling.energies[entry];
      });
      // An infinite entry takes no part in the subtraction: a forbidden row or column moves whole.
      const auto take_out = [](double& first, double& second, double& into) {
        const double least = std::min(first, second);
        into += least;
        for (double* entry : {&first, &second}) *entry = least < kInfinity ? *entry - least : 0;
      };
      for (const int label : {0, 1}) take_out(table[label][0], table[label][1], unary[x][label]);
      for (const int label : {0, 1}) take_out(table[0][label], table[1][label], unary[y][label]);
      // What a forbidden row leaves in the other one belongs to y.
      for (const int label : {0, 1}) {
        if (unary[x][1 - label] < kInfinity) continue;
        for (const int other : {0, 1}) unary[y][other] += std::exchange(table[label][other], 0);
      }
      AddArc(x, y, table[0][1]);
      AddArc(y, x, table[1][0]);
    }
    for (int variable = 0; variable < graph.size(); ++variable) {
      const double least = std::ranges::min(unary[variable]);
      if (least == kInfinity) throw NoStateIsPossible();
      constant_ += least;
      AddArc(source(), variable, unary[variable][1] - least);
      AddArc(variable, sink(), unary[variable][0] - least);
    }
  }

  void Search() {
    arrivals_.assign(leaving_.size(), kUnreached);
    std::vector<int> queue{source()};
    for (size_t next = 0; next < queue.size() && !IsReached(sink()); ++next) {
      for (const int arc : leaving_[queue[next]]) {
        if (spare_[arc] <= 0 || IsReached(heads_[arc])) continue;
        arrivals_[heads_[arc]] = arc;
        queue.push_back(heads_[arc]);
      }
    }
    path_.clear();
    for (int node = sink(); IsReached(sink()) && node != source(); node = heads_[arrivals_[node] ^ 1])
      path_.push_back(arrivals_[node]);
    std::ranges::reverse(path_);
    if (!path_.empty() && Bottleneck() == kInfinity) throw NoStateIsPossible();
  }

  double Bottleneck() const {
    double least = kInfinity;
    for (const int arc : path_) least = std::min(least, spare_[arc]);
    return least;
  }

  int64_t Run(int64_t /*begin*/, int64_t end) override {
    const double pushed = Bottleneck();
    for (const int arc : path_) {
      spare_[arc] -= pushed;
      spare_[arc ^ 1] += pushed;
    }
    flow_ += pushed;
    Search();
    return end;
  }
  void EndIteration() override {
    if (path_.empty()) Finish("exact");
  }

  GraphPointer model_;
  std::vector<int> heads_;
  std::vector<double> spare_;
  std::vector<std::vector<int>> leaving_;
  std::vector<int> arrivals_;  // the arc by which the search reached each node
  std::vector<int> path_;
  double constant_ = 0;
  double flow_ = 0;
};

std::string Objection(const Model& model) {
  const FactorGraph& graph = *ModelAs<FactorGraph>(model);
  for (const Variable& variable : graph.variables) {
    if (variable.labels > 2)
      return fmt::format("cut needs binary variables, and {} has {} labels; use exact or trws", variable.name,
                         variable.labels);
  }
  for (const Factor& factor : graph.factors) {
    if (factor.scope.size() != 2 || IsSubmodular(factor.energies, graph.Labels(factor.scope[1]))) continue;
    return fmt::format(
        "cut needs submodular edges, where E(0,0) + E(1,1) ≤ E(0,1) + E(1,0), and the edge between {} and {} is not; "
        "use exact or trws",
        graph.variables[factor.scope[0]].name, graph.variables[factor.scope[1]].name);
  }
  return PairwiseObjection(graph, "cut");
}

}  // namespace

SolverType GraphMinimumCut() {
  return DefineSolver<FactorGraph>(
      {.name = "cut",
       .title = "Graph cut",
       .summary = "Finds the exact MAP state of a binary submodular model, as a minimum s–t cut.",
       .step_name = "path",
       .objection = Objection},
      OptionTable<GraphCutOptions>().Add(&GraphCutOptions::iterations, SingleIterationOption()), kConstruct<GraphCut>);
}

}  // namespace mrf
