// The arithmetic of variable elimination: multiply the tables that mention a variable, and sum or minimise it out.
#pragma once

#include <memory>
#include <vector>

#include "base/buffer.h"
#include "model/factor_graph.h"

namespace mrf {

// How tables hold their numbers.
enum class Domain {
  kMinimum,  // energies: add, then take the least
  kLog,      // energies over T: add, then −ln Σ exp(−·)
  // Probabilities under a logarithmic scale for the whole table: multiply, then add. It needs no exp, and is used for
  // as long as no product can underflow.
  kScaled,
};

// Its variables are in the order of elimination, and the last changes fastest.
struct Table {
  std::vector<int> scope;
  Buffer<double> values;
  double log_scale = 0;  // for kScaled: the true values are these times exp(log_scale)
  double log_range = 0;  // for kScaled: how far below 1 the smallest positive value lies
};
using TablePointer = std::shared_ptr<const Table>;

// Brings a kScaled table's largest value to 1.
void Normalise(Table& table);

class Bucket {
 public:
  // The first variable of every table is the one to eliminate. `turns` gives each variable's place in the order.
  Bucket(const FactorGraph& graph, const std::vector<int>& turns, Domain domain, std::vector<TablePointer> tables);

  const std::vector<int>& scope() const { return scope_; }
  bool could_underflow(double further_range) const;

  // The message to the next bucket. In kMinimum, `winners` gets the best label for each of its entries.
  Table Eliminate(Buffer<Label>* winners) const;

  // Given the message back from the next bucket, the variable's marginal, and a message back for each of `children`,
  // which are among this bucket's tables.
  std::vector<double> Distribute(const Table& back, const std::vector<TablePointer>& children,
                                 std::vector<Table>& messages) const;

 private:
  const FactorGraph& graph_;
  Domain domain_;
  std::vector<TablePointer> tables_;
  std::vector<int> scope_;
};

}  // namespace mrf
