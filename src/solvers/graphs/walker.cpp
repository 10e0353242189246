#include "solvers/graphs/walker.h"

#include <utility>

#include "base/random.h"
#include "model/joint_table.h"

namespace mrf {
namespace {

// A start that breaks hard constraints can then walk to one that keeps them, and never leaves.
constexpr double kHardness = 1e4;

}  // namespace

Walker::Walker(const GraphPointer& model, StartingLabels start, const SolverContext& context, int iteration_limit)
    : Solver(context, iteration_limit),
      graph_(std::make_shared<ReducedGraph>(model, kHardness)),
      state_(graph_->Evidence()),
      strides_(model->size()) {
  for (int variable = 0; variable < model->size() && start == StartingLabels::kRandom; ++variable) {
    const int label = UniformBelow(Hash(context.seed, ~uint64_t{0}, variable), model->Labels(variable));
    if (graph_->unary[variable][label] < kInfinity) state_[variable] = static_cast<Label>(label);
  }
  if (model->StateCount() <= kMaxJointStates) {
    visits_.resize(static_cast<size_t>(model->StateCount()));
    int64_t stride = std::ssize(visits_);
    for (int variable = 0; variable < model->size(); ++variable) {
      state_number_ += state_[variable] * (strides_[variable] = stride /= model->Labels(variable));
    }
  }
  Plan({{"every variable", model->size()}});
}

int64_t Walker::Run(int64_t begin, int64_t end) {
  for (auto variable = static_cast<int>(begin); variable < end; ++variable) {
    const Costs energies = LocalEnergies(variable);
    const int label = Choose(variable, energies);
    const int before = std::exchange(state_[variable], static_cast<Label>(label));
    state_number_ += (label - before) * strides_[variable];
    if (!visits_.empty() && CountsVisits()) ++visits_[state_number_];
    Moved(energies[label] - energies[before]);
  }
  return end;
}

Costs Walker::LocalEnergies(int variable) const {
  return graph_->LocalSum(variable, [this](Link link) { return graph_->Slice(link, state_); });
}

Explanation Walker::ExplainLocal(const std::string& title, const std::string& summary) const {
  const int variable = NextVariable();
  // Shown with its true, infinite entries.
  const ReducedGraph hard(graph_->model);
  std::vector<Line> lines =
      hard.LocalLines(variable, [&](Link link) { return hard.Slice(link, state_); }, "local energy");
  const int label = Choose(variable, LocalEnergies(variable));
  for (Line& line : lines) line.marked = label;
  return {.title = title + graph_->Name(variable), .summary = summary, .lines = std::move(lines), .variable = variable};
}

double Walker::Random(int variable, int which) const {
  return Uniform(Hash(context().seed, cursor().iteration, 2 * variable + which));
}

}  // namespace mrf
