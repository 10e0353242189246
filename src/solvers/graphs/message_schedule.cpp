#include "solvers/graphs/message_schedule.h"

#include <cmath>
#include <numeric>

#include "base/error.h"
#include "base/text.h"

namespace mrf {
namespace {

std::vector<Link> BreadthFirst(const ReducedGraph& graph) {
  std::vector<Link> outward;
  std::vector<bool> seen_variables(graph.size());
  std::vector<bool> seen_couplings(graph.couplings.size());
  for (int root = 0; root < graph.size(); ++root) {
    std::vector<int> queue{root};
    for (size_t next = 0; next < queue.size(); ++next) {
      if (seen_variables[queue[next]]) continue;
      seen_variables[queue[next]] = true;
      for (const Link link : graph.links[queue[next]]) {
        if (seen_couplings[link.coupling]) continue;
        seen_couplings[link.coupling] = true;
        outward.push_back(link);
        std::ranges::copy(graph.couplings[link.coupling].scope, std::back_inserter(queue));
      }
    }
  }
  return outward;
}

}  // namespace

MessageSchedule::MessageSchedule(const ReducedGraph& graph, GraphSchedule kind, const std::string& manual)
    : outward(BreadthFirst(graph)) {
  for (int coupling = 0; coupling < std::ssize(graph.couplings); ++coupling) {
    first_numbers.push_back(static_cast<int>(links.size()));
    for (int slot = 0; slot < std::ssize(graph.couplings[coupling].scope); ++slot) links.push_back({coupling, slot});
  }
  std::vector<int> first;
  std::vector<int> second;
  std::array<std::string, 2> names{"forward", "backward"};
  switch (kind) {
    case GraphSchedule::kSequential:
      for (int variable = 0; variable < graph.size(); ++variable) {
        for (const Link link : graph.links[variable]) {
          (variable == std::ranges::max(graph.couplings[link.coupling].scope) ? first : second).push_back(Number(link));
        }
      }
      std::ranges::reverse(second);
      break;
    case GraphSchedule::kSynchronous:
      names[0] = "all at once";
      first.resize(links.size());
      std::iota(first.begin(), first.end(), 0);
      break;
    case GraphSchedule::kTwoPass:
      names = {"towards the root", "away from the root"};
      for (const Link parent : outward) {
        first.push_back(Number(parent));
        for (int slot = 0; slot < std::ssize(graph.couplings[parent.coupling].scope); ++slot) {
          if (slot != parent.slot) second.push_back(Number({parent.coupling, slot}));
        }
      }
      std::ranges::reverse(first);
      break;
    case GraphSchedule::kManual:
      names[0] = "as chosen";
      for (const std::string_view word : Split(manual, " ,")) {
        const double number = ParseNumber(word).value_or(-1);
        if (number < 0 || number >= static_cast<double>(links.size()) || number != std::floor(number)) {
          throw InputError("order lists {}, but this model has {} messages, numbered from 0", Quote(word),
                           links.size());
        }
        first.push_back(static_cast<int>(number));
      }
      break;
  }
  for (const std::vector<int>* part : {&first, &second}) {
    if (part->empty()) continue;
    sweeps.push_back({names[order.size()], std::ssize(*part)});
    order.push_back(*part);
  }
}

}  // namespace mrf
