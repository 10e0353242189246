// "Are A and B independent given C?" Observed variables count as given.
#pragma once

#include <vector>

#include "model/joint_table.h"

namespace mrf {

struct IndependenceQuery {
  int a = 0;
  int b = 1;
  std::vector<int> given;

  bool operator==(const IndependenceQuery&) const = default;
};

// A shortest path from A to B that avoids C. If there is none, the graph alone proves independence.
std::vector<int> OpenPath(const FactorGraph& graph, const IndependenceQuery& query);

// The largest |P(a, b | c) − P(a | c)·P(b | c)|, which is 0 exactly when they are independent.
double Dependence(const FactorGraph& graph, const JointTable& joint, const IndependenceQuery& query);

}  // namespace mrf
