#include "solvers/graphs/elimination_order.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/random.h"

namespace mrf {
namespace {

using Neighbours = std::vector<std::vector<int>>;

class GreedyOrder {
 public:
  GreedyOrder(const FactorGraph& graph, Neighbours neighbours, int attempt)
      : graph_(graph),
        neighbours_(std::move(neighbours)),
        attempt_(attempt),
        scores_(graph.size()),
        marks_(graph.size(), -1) {
    for (int variable = 0; variable < graph.size(); ++variable) Rescore(variable);
  }

  // Gives up once it is worse than `entries_to_beat`, or is hopeless and has taken long.
  EliminationOrder Run(double entries_to_beat) {
    constexpr double kPatience = 5e7;
    EliminationOrder order;
    while (!queue_.empty() && order.entries < entries_to_beat &&
           (order.entries <= kMaxEliminationEntries || work_ < kPatience)) {
      const int variable = queue_.extract(queue_.begin()).value().second;
      order.variables.push_back(variable);
      order.width = std::max(order.width, static_cast<int>(neighbours_[variable].size()));
      order.entries += std::min(graph_.TableSize(neighbours_[variable]), 1e300);
      Eliminate(variable);
    }
    order.is_complete = queue_.empty();
    return order;
  }

  double work() const { return work_; }

 private:
  void Rescore(int variable) {
    constexpr size_t kHopelessDegree = 40;
    const std::vector<int>& own = neighbours_[variable];
    double fill = static_cast<double>(own.size()) * (static_cast<double>(own.size()) - 1) / 2;
    if (own.size() < kHopelessDegree) {
      for (size_t i = 0; i < own.size(); ++i) {
        for (size_t j = 0; j < i; ++j) fill -= std::ranges::binary_search(neighbours_[own[i]], own[j]) ? 1 : 0;
      }
      work_ += static_cast<double>(2 * own.size() * own.size());
    }
    // Later attempts also take a slightly worse variable now and then.
    const double noise = Uniform(Hash(attempt_, variable, own.size()));
    queue_.erase({scores_[variable], variable});
    scores_[variable] = attempt_ == 0 ? fill : fill * (1 + 0.1 * (attempt_ % 4) * noise) + noise / 2;
    queue_.insert({scores_[variable], variable});
  }

  void Eliminate(int variable) {
    const std::vector<int> clique = std::move(neighbours_[variable]);
    std::vector<int> changed = clique;
    for (const int member : clique) marks_[member] = variable;
    for (const int member : clique) {
      std::vector<int>& own = neighbours_[member];
      own.erase(std::ranges::lower_bound(own, variable));
      const auto is_joined = [&](int other) { return other == member || std::ranges::binary_search(own, other); };
      if (std::ranges::all_of(clique, is_joined)) continue;
      for (const int other : own) {
        if (std::exchange(marks_[other], variable) != variable) changed.push_back(other);
      }
      std::vector<int> joined;
      std::ranges::set_union(own, clique, std::back_inserter(joined));
      std::erase(joined, member);
      own = std::move(joined);
      work_ += static_cast<double>(own.size());
    }
    for (const int other : changed) Rescore(other);
  }

  const FactorGraph& graph_;
  Neighbours neighbours_;  // each in order
  int attempt_;
  std::vector<double> scores_;
  std::vector<int> marks_;
  std::set<std::pair<double, int>> queue_;
  double work_ = 0;
};

}  // namespace

std::vector<int> FixedLabels(const FactorGraph& graph) {
  std::vector<int> fixed;
  for (const std::vector<double>& costs : graph.Unaries()) {
    const bool is_fixed = std::ranges::count(costs, kInfinity) >= std::ssize(costs) - 1;
    fixed.push_back(is_fixed ? static_cast<int>(std::ranges::min_element(costs) - costs.begin()) : -1);
  }
  return fixed;
}

EliminationOrder FindEliminationOrder(const FactorGraph& graph, bool first_that_fits) {
  Neighbours neighbours = graph.Neighbours();
  const std::vector<int> fixed = FixedLabels(graph);
  for (int variable = 0; variable < graph.size(); ++variable) {
    std::erase_if(neighbours[variable], [&](int other) { return fixed[variable] >= 0 || fixed[other] >= 0; });
  }
  EliminationOrder best{.entries = kInfinity};
  double work = 0;
  // Searching is worth a share of the work that it may save.
  for (int attempt = 0; attempt == 0 || work < std::min(best.entries / 2, 4e7); ++attempt) {
    GreedyOrder greedy(graph, neighbours, attempt);
    EliminationOrder order = greedy.Run(best.entries);
    if (attempt == 0 || (order.is_complete && order.entries < best.entries)) best = std::move(order);
    if (first_that_fits && best.fits()) break;
    work += greedy.work() + 100.0 * graph.size();
  }
  return best;
}

}  // namespace mrf
