// What a solver draws on a table model's graph.
#pragma once

#include <cstdint>
#include <vector>

namespace mrf {

struct DrawnMessage {
  int factor;
  int receiver;
  std::vector<double> values;
};

// Nodes are the variables, then the source, then the sink.
struct DrawnArc {
  int from;
  int to;
  double capacity;
  double flow;
  bool is_on_path;
  bool is_cut;
};

struct Diagram {
  std::vector<DrawnMessage> messages;  // by number
  bool messages_are_clickable = false;
  bool has_terminals = false;  // the arcs are drawn in place of the edges
  std::vector<DrawnArc> arcs;
  std::vector<uint32_t> visits;  // by state number
};

}  // namespace mrf
