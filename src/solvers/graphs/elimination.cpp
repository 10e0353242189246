#include "solvers/graphs/elimination.h"

#include "solvers/graphs/elimination_order.h"

namespace mrf {

Elimination::Elimination(GraphPointer graph, const std::vector<int>& order, Domain domain)
    : graph_(std::move(graph)), domain_(domain), turns_(order.size()), buckets_(order.size()) {
  for (int turn = 0; turn < std::ssize(order); ++turn) turns_[order[turn]] = turn;
  const std::vector<int> fixed = FixedLabels(*graph_);
  const std::vector<int> none_fixed(order.size(), -1);
  const auto unary = graph_->Unaries();
  for (int variable = 0; variable < graph_->size(); ++variable) AddFactor({variable}, unary[variable], none_fixed);
  for (const Factor& factor : graph_->factors) {
    if (factor.scope.size() != 1) AddFactor(factor.scope, factor.energies, fixed);
  }
}

// Drops the fixed variables, and puts the rest in the order of elimination.
void Elimination::AddFactor(const std::vector<int>& scope, const std::vector<double>& energies,
                            const std::vector<int>& fixed) {
  std::vector<std::pair<int, size_t>> free;  // each variable and its stride
  size_t stride = energies.size();
  size_t first = 0;
  for (const int variable : scope) {
    stride /= graph_->Labels(variable);
    if (fixed[variable] >= 0) {
      first += fixed[variable] * stride;
    } else {
      free.emplace_back(variable, stride);
    }
  }
  std::ranges::sort(free, {}, [&](const auto& axis) { return turns_[axis.first]; });
  Table table;
  for (const auto& axis : free) table.scope.push_back(axis.first);
  table.values = Buffer<double>(static_cast<size_t>(graph_->TableSize(table.scope)));
  const std::span values(table.values.data(), table.values.size());
  for (size_t entry = 0; entry < values.size(); ++entry) {
    size_t source = first;
    for (size_t axis = free.size(), rest = entry; axis-- > 0; rest /= graph_->Labels(free[axis].first)) {
      source += rest % graph_->Labels(free[axis].first) * free[axis].second;
    }
    values[entry] = energies[source];
  }

  // Each table's least goes straight into the total, so that large offsets cost no digits.
  const double least = std::ranges::min(values);
  const double temperature = domain_ == Domain::kMinimum ? 1 : graph_->temperature;
  total_ += least / temperature;
  for (double& value : values) {
    if (value < kInfinity) value = (value - least) / temperature;
    if (value < kInfinity) table.log_range = std::max(table.log_range, value);
    if (domain_ == Domain::kScaled) value = Exp(-value);
  }
  Place(std::move(table), -1);
}

void Elimination::Place(Table table, int from_turn) {
  if (table.scope.empty()) {
    total_ += domain_ == Domain::kScaled ? -(table.log_scale + Log(table.values[0])) : table.values[0];
    return;
  }
  Turn& bucket = buckets_[turns_[table.scope[0]]];
  bucket.tables.push_back(std::make_shared<Table>(std::move(table)));
  if (from_turn >= 0) bucket.children.push_back(from_turn);
}

bool Elimination::Eliminate(int turn) {
  Turn& own = buckets_[turn];
  const Bucket bucket(*graph_, turns_, domain_, own.tables);
  if (bucket.could_underflow(0)) return false;
  Buffer<Label> winners;
  Table message = bucket.Eliminate(domain_ == Domain::kMinimum ? &winners : nullptr);
  own.separator = message.scope;
  own.winners = std::make_shared<Buffer<Label>>(std::move(winners));
  if (domain_ == Domain::kMinimum) own.tables.clear();
  Place(std::move(message), turn);
  return true;
}

bool Elimination::Distribute(int turn, std::vector<double>& marginal) {
  Turn& own = buckets_[turn];
  Table neutral{.values = Buffer<double>(1)};
  neutral.values[0] = domain_ == Domain::kScaled ? 1 : 0;
  const Table& back = own.back ? *own.back : neutral;
  const Bucket bucket(*graph_, turns_, domain_, own.tables);
  if (bucket.could_underflow(back.log_range)) return false;
  std::vector<Table> messages;
  marginal = bucket.Distribute(back, {own.tables.end() - std::ssize(own.children), own.tables.end()}, messages);
  for (size_t i = 0; i < messages.size(); ++i)
    buckets_[own.children[i]].back = std::make_shared<Table>(std::move(messages[i]));
  own = {};
  return true;
}

Label Elimination::Winner(int turn, const Labelling& state) const {
  return (*buckets_[turn].winners)[graph_->Entry({.scope = buckets_[turn].separator}, state)];
}

std::vector<int> Elimination::Separator(int turn) const {
  std::vector<int> scope;
  for (const TablePointer& table : buckets_[turn].tables)
    scope.insert(scope.end(), table->scope.begin() + 1, table->scope.end());
  std::ranges::sort(scope);
  scope.erase(std::ranges::unique(scope).begin(), scope.end());
  return scope;
}

size_t Elimination::bytes() const {
  size_t total = buckets_.size() * sizeof(Turn);
  for (const Turn& bucket : buckets_) {
    for (const TablePointer& table : bucket.tables) total += table->values.bytes();
    total += (bucket.back ? bucket.back->values.bytes() : 0) + (bucket.winners ? bucket.winners->bytes() : 0);
  }
  return total;
}

}  // namespace mrf
