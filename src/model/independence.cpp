#include "model/independence.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace mrf {

std::vector<int> OpenPath(const FactorGraph& graph, const IndependenceQuery& query) {
  constexpr int kUnseen = -1;
  constexpr int kBlocked = -2;
  std::vector<int> towards_b(graph.size(), kUnseen);
  for (const int variable : query.given) towards_b[variable] = kBlocked;
  for (const Observation& seen : graph.evidence) towards_b[seen.variable] = kBlocked;
  if (towards_b[query.b] == kBlocked) return {};
  const auto neighbours = graph.Neighbours();
  std::vector<int> queue{query.b};
  towards_b[query.b] = query.b;
  for (size_t next = 0; next < queue.size(); ++next) {
    for (const int other : neighbours[queue[next]]) {
      if (towards_b[other] != kUnseen) continue;
      towards_b[other] = queue[next];
      queue.push_back(other);
    }
  }
  if (towards_b[query.a] < 0) return {};
  std::vector<int> path{query.a};
  while (path.back() != query.b) path.push_back(towards_b[path.back()]);
  return path;
}

double Dependence(const FactorGraph& graph, const JointTable& joint, const IndependenceQuery& query) {
  Factor together{.scope = query.given};
  together.scope.insert(together.scope.end(), {query.a, query.b});
  std::vector<double> table(static_cast<size_t>(graph.TableSize(together.scope)));
  Labelling state(graph.size());
  for (int64_t number = 0; number < std::ssize(joint.energies); ++number, graph.NextState(state)) {
    table[graph.Entry(together, state)] += joint.Probability(number);
  }

  const size_t columns = graph.Labels(query.b);
  const size_t size = graph.Labels(query.a) * columns;
  double largest = 0;
  for (size_t first = 0; first < table.size(); first += size) {
    const std::span<const double> given(&table[first], size);
    const double total = std::accumulate(given.begin(), given.end(), 0.0);
    if (total < 1e-290) continue;
    std::vector<double> of_a(size / columns);
    std::vector<double> of_b(columns);
    for (size_t i = 0; i < size; ++i) {
      of_a[i / columns] += given[i] / total;
      of_b[i % columns] += given[i] / total;
    }
    for (size_t i = 0; i < size; ++i)
      largest = std::max(largest, std::abs(given[i] / total - of_a[i / columns] * of_b[i % columns]));
  }
  return largest;
}

}  // namespace mrf
