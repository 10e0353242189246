#include "solvers/graphs/bucket.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/math.h"

namespace mrf {
namespace {

constexpr double kSafeLogRange = 690;
constexpr size_t kBlockEntries = 1024;
constexpr double kSmallTable = 4096;

// Walks the entries of a scope in blocks of its fastest variables.
struct Blocks {
  Blocks(const FactorGraph& graph, const std::vector<int>& variables)
      : scope(variables), first_inner(variables.size()) {
    for (const int variable : scope) labels.push_back(graph.Labels(variable));
    while (first_inner > 1 && (size == 1 || size * labels[first_inner - 1] <= kBlockEntries))
      size *= labels[--first_inner];
    for (size_t axis = 1; axis < first_inner; ++axis) count *= labels[axis];
  }

  const std::vector<int>& scope;
  std::vector<size_t> labels;
  size_t first_inner;  // the first variable is never within a block
  size_t size = 1;
  size_t count = 1;  // for each label of the first variable
};

// Where a table keeps the entries of each block.
class View {
 public:
  View(const Blocks& blocks, const std::vector<int>& scope)
      : blocks_(blocks), strides_(blocks.scope.size()), offsets_{0} {
    size_t stride = 1;
    for (size_t axis = strides_.size(); axis-- > 0;) {
      if (std::ranges::count(scope, blocks.scope[axis]) > 0)
        strides_[axis] = std::exchange(stride, stride * blocks.labels[axis]);
    }
    for (size_t axis = strides_.size(); axis-- > blocks.first_inner;) {
      const size_t faster = offsets_.size();
      for (size_t i = faster; i < faster * blocks.labels[axis]; ++i)
        offsets_.push_back(offsets_[i - faster] + strides_[axis]);
    }
  }

  size_t Start(size_t label, size_t block) const {
    size_t start = label * strides_[0];
    for (size_t axis = blocks_.first_inner; --axis > 0; block /= blocks_.labels[axis])
      start += block % blocks_.labels[axis] * strides_[axis];
    return start;
  }

  // Calls visit(place in the block, place in the table). The first two cases vectorise.
  template <class Visit>
  [[gnu::noinline]] void ForEach(const Visit& visit) const {
    const size_t size = offsets_.size();
    if (offsets_.back() == size - 1) {
      for (size_t i = 0; i < size; ++i) visit(i, i);
    } else if (offsets_.back() == 0) {
      for (size_t i = 0; i < size; ++i) visit(i, 0);
    } else {
      for (size_t i = 0; i < size; ++i) visit(i, offsets_[i]);
    }
  }

 private:
  const Blocks& blocks_;
  std::vector<size_t> strides_;
  std::vector<uint32_t> offsets_;
};

// The product of some tables, a block at a time.
class Product {
 public:
  Product(const Blocks& blocks, Domain domain, std::vector<const Table*> tables)
      : domain_(domain), tables_(std::move(tables)) {
    for (const Table* table : tables_) views_.emplace_back(blocks, table->scope);
  }

  void Compute(size_t label, size_t block, double* out) const {
    for (size_t t = 0; t < tables_.size(); ++t) {
      const double* in = tables_[t]->values.data() + views_[t].Start(label, block);
      if (t == 0) {
        views_[t].ForEach([in, out](size_t i, size_t at) { out[i] = in[at]; });
      } else if (domain_ == Domain::kScaled) {
        views_[t].ForEach([in, out](size_t i, size_t at) { out[i] *= in[at]; });
      } else {
        views_[t].ForEach([in, out](size_t i, size_t at) { out[i] += in[at]; });
      }
    }
  }

 private:
  Domain domain_;
  std::vector<const Table*> tables_;
  std::vector<View> views_;
};

double SoftPair(double a, double b) { return SoftMinimum(std::array{a, b}, 1); }

std::vector<const Table*> Addresses(const std::vector<TablePointer>& tables) {
  std::vector<const Table*> addresses(tables.size());
  std::ranges::transform(tables, addresses.begin(), &TablePointer::get);
  return addresses;
}

Table NewTable(const FactorGraph& graph, std::vector<int> scope) {
  const auto size = static_cast<size_t>(graph.TableSize(scope));
  return {std::move(scope), Buffer<double>(size)};
}

[[gnu::noinline]] void KeepLeast(const double* offered, size_t size, Label label, double* __restrict least,
                                 Label* __restrict winners) {
  for (size_t i = 0; i < size; ++i) {
    winners[i] = offered[i] < least[i] ? label : winners[i];
    least[i] = std::min(least[i], offered[i]);
  }
}

[[gnu::noinline]] double Total(const double* values, size_t size) {
  std::array<double, 4> sums{};
  size_t i = 0;
  for (; i + 4 <= size; i += 4) {
    for (size_t lane = 0; lane < 4; ++lane) sums[lane] += values[i + lane];
  }
  return std::accumulate(values + i, values + size, (sums[0] + sums[1]) + (sums[2] + sums[3]));
}

}  // namespace

void Normalise(Table& table) {
  double largest = 0;
  double smallest = kInfinity;
  double* values = table.values.data();
  for (size_t i = 0; i < table.values.size(); ++i) {
    if (values[i] > largest) largest = values[i];
    if (values[i] < smallest && values[i] > 0) smallest = values[i];
  }
  if (largest == 0) return;
  const double factor = 1 / largest;
  for (size_t i = 0; i < table.values.size(); ++i) values[i] *= factor;
  table.log_scale += Log(largest);
  table.log_range = Log(largest) - Log(smallest);
}

// Small tables are multiplied first, so that few remain for each entry of the large product.
Bucket::Bucket(const FactorGraph& graph, const std::vector<int>& turns, Domain domain, std::vector<TablePointer> tables)
    : graph_(graph), domain_(domain) {
  const auto join = [&](const std::vector<int>& a, const std::vector<int>& b) {
    std::vector<int> both;
    std::ranges::set_union(a, b, std::back_inserter(both), [&](int x, int y) { return turns[x] < turns[y]; });
    return both;
  };
  for (const TablePointer& table : tables) scope_ = join(scope_, table->scope);
  if (graph.TableSize(scope_) <= kSmallTable) {
    tables_ = std::move(tables);
    return;
  }
  std::ranges::stable_sort(tables, {}, [&](const TablePointer& table) {
    return std::pair(table->values.size(), turns[table->scope.back()]);
  });
  for (TablePointer& table : tables) {
    if (tables_.empty() || graph.TableSize(join(tables_.back()->scope, table->scope)) > kSmallTable) {
      tables_.push_back(std::move(table));
      continue;
    }
    Table both = NewTable(graph, join(tables_.back()->scope, table->scope));
    both.log_scale = tables_.back()->log_scale + table->log_scale;
    both.log_range = tables_.back()->log_range + table->log_range;
    const Blocks blocks(graph, both.scope);
    const Product product(blocks, domain, {tables_.back().get(), table.get()});
    for (size_t i = 0; i < blocks.labels[0] * blocks.count; ++i)
      product.Compute(i / blocks.count, i % blocks.count, &both.values[i * blocks.size]);
    tables_.back() = std::make_shared<Table>(std::move(both));
  }
}

bool Bucket::could_underflow(double further_range) const {
  for (const TablePointer& table : tables_) further_range += table->log_range;
  return domain_ == Domain::kScaled && further_range > kSafeLogRange;
}

Table Bucket::Eliminate(Buffer<Label>* winners) const {
  Table message = NewTable(graph_, {scope_.begin() + 1, scope_.end()});
  if (winners != nullptr) *winners = Buffer<Label>(message.values.size());
  const Blocks blocks(graph_, scope_);
  const Product product(blocks, domain_, Addresses(tables_));
  std::vector<double> term(blocks.size);
  for (size_t block = 0; block < blocks.count; ++block) {
    double* out = &message.values[block * blocks.size];
    product.Compute(0, block, out);
    if (winners != nullptr) std::fill_n(&(*winners)[block * blocks.size], blocks.size, 0);
    for (size_t label = 1; label < blocks.labels[0]; ++label) {
      product.Compute(label, block, term.data());
      if (winners != nullptr) {
        KeepLeast(term.data(), blocks.size, static_cast<Label>(label), out, &(*winners)[block * blocks.size]);
      } else if (domain_ == Domain::kScaled) {
        std::transform(term.begin(), term.end(), out, out, std::plus());
      } else {
        std::transform(term.begin(), term.end(), out, out, SoftPair);
      }
    }
  }
  if (domain_ != Domain::kScaled) return message;
  for (const TablePointer& table : tables_) message.log_scale += table->log_scale;
  Normalise(message);
  return message;
}

// A message back is the bucket's whole belief, summed onto the child's variables, without what the child sent.
std::vector<double> Bucket::Distribute(const Table& back, const std::vector<TablePointer>& children,
                                       std::vector<Table>& messages) const {
  const bool scaled = domain_ == Domain::kScaled;
  const double nothing = scaled ? 0 : kInfinity;
  const Blocks blocks(graph_, scope_);
  std::vector<const Table*> tables = Addresses(tables_);
  tables.push_back(&back);
  const Product product(blocks, domain_, std::move(tables));
  std::vector<View> views;
  for (const TablePointer& child : children) {
    views.emplace_back(blocks, child->scope);
    Table& message = messages.emplace_back(NewTable(graph_, child->scope));
    std::fill_n(message.values.data(), message.values.size(), nothing);
  }

  std::vector<double> marginal(blocks.labels[0], nothing);
  std::vector<double> belief(blocks.size);
  for (size_t i = 0; i < marginal.size() * blocks.count; ++i) {
    const size_t label = i % marginal.size();
    const size_t block = i / marginal.size();
    product.Compute(label, block, belief.data());
    marginal[label] = scaled ? marginal[label] + Total(belief.data(), belief.size())
                             : SoftPair(marginal[label], SoftMinimum(belief, 1));
    for (size_t child = 0; child < children.size(); ++child) {
      double* out = messages[child].values.data() + views[child].Start(label, block);
      const double* in = belief.data();
      if (scaled) {
        views[child].ForEach([in, out](size_t j, size_t at) { out[at] += in[j]; });
      } else {
        views[child].ForEach([in, out](size_t j, size_t at) { out[at] = SoftPair(out[at], in[j]); });
      }
    }
  }

  for (size_t child = 0; child < children.size(); ++child) {
    double* out = messages[child].values.data();
    const double* sent = children[child]->values.data();
    for (size_t i = 0; i < messages[child].values.size(); ++i) {
      if (sent[i] != nothing) out[i] = scaled ? out[i] / sent[i] : out[i] - sent[i];
    }
    if (scaled) Normalise(messages[child]);
  }
  const double total = scaled ? Total(marginal.data(), marginal.size()) : SoftMinimum(marginal, 1);
  for (double& value : marginal) value = scaled ? value / total : Exp(total - value);
  return marginal;
}

}  // namespace mrf
