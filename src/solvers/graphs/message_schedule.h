// Numbers a factor graph's messages, and says in which order to send them.
#pragma once

#include <string>
#include <vector>

#include "solvers/graphs/reduced_graph.h"
#include "solvers/solver.h"

namespace mrf {

enum class GraphSchedule { kSequential, kSynchronous, kTwoPass, kManual };

struct MessageSchedule {
  // `manual` lists message numbers. Throws InputError if one does not exist.
  MessageSchedule(const ReducedGraph& graph, GraphSchedule kind, const std::string& manual);

  int Number(Link link) const { return first_numbers[link.coupling] + link.slot; }

  std::vector<Link> links;  // by number: the factor that sends, and the variable that receives
  std::vector<int> first_numbers;
  // Every factor, breadth first from the roots, with the variable that it was reached from.
  std::vector<Link> outward;
  std::vector<Sweep> sweeps;
  std::vector<std::vector<int>> order;  // for each sweep
};

}  // namespace mrf
