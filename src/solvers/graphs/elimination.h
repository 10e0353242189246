// Variable elimination in one domain, a bucket at a time (Dechter, "Bucket elimination", 1999). Copies share their
// tables.
#pragma once

#include <memory>
#include <vector>

#include "model/model.h"
#include "solvers/graphs/bucket.h"

namespace mrf {

class Elimination {
 public:
  Elimination(GraphPointer graph, const std::vector<int>& order, Domain domain);

  // Forwards, for each turn in order, and then backwards. Both return false, having done nothing, if kScaled could
  // underflow.
  bool Eliminate(int turn);
  bool Distribute(int turn, std::vector<double>& marginal);
  // In kMinimum, in place of Distribute: the best label, given those of the variables eliminated later.
  Label Winner(int turn, const Labelling& state) const;

  // Once every variable is eliminated: the least energy, or −ln Z.
  double total() const { return total_; }
  // The variables that the turn's new table will span.
  std::vector<int> Separator(int turn) const;
  size_t TablesAt(int turn) const { return buckets_[turn].tables.size(); }
  size_t bytes() const;

 private:
  struct Turn {
    std::vector<TablePointer> tables;
    std::vector<int> children;  // the turns whose messages are the last of the tables
    TablePointer back;
    std::vector<int> separator;
    std::shared_ptr<const Buffer<Label>> winners;
  };

  void AddFactor(const std::vector<int>& scope, const std::vector<double>& energies, const std::vector<int>& fixed);
  void Place(Table table, int from_turn);

  GraphPointer graph_;
  Domain domain_;
  std::vector<int> turns_;  // by variable
  std::vector<Turn> buckets_;
  double total_ = 0;
};

}  // namespace mrf
