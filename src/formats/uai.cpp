#include "formats/uai.h"

#include <algorithm>
#include <cctype>

#include "base/error.h"
#include "base/limits.h"
#include "base/math.h"
#include "base/text.h"
#include "formats/tokens.h"

namespace mrf {
namespace {

std::vector<int> ReadScope(Tokens& tokens, const FactorGraph& graph) {
  constexpr int kWidestScope = 64;
  std::vector<int> scope(tokens.Integer("a factor's number of variables", 0, kWidestScope), -1);
  for (int& slot : scope) {
    const auto variable = static_cast<int>(tokens.Integer("a factor's variable", 0, graph.size() - 1));
    if (std::ranges::count(scope, variable) > 0) tokens.Fail(fmt::format("a factor lists variable {} twice", variable));
    slot = variable;
  }
  return scope;
}

void ReadTable(Tokens& tokens, const FactorGraph& graph, Factor& factor) {
  const double expected = graph.TableSize(factor.scope);
  const int64_t size = tokens.Integer("a table's number of entries", 1, kMaxTableEntries);
  if (static_cast<double>(size) != expected) {
    tokens.Fail(fmt::format("this table has {} entries, but its variables have {} states", size, expected));
  }
  for (int64_t entry = 0; entry < size; ++entry) {
    const double potential = tokens.Number("a potential");
    if (potential < 0 || potential == kInfinity) {
      tokens.Fail(
          fmt::format("a potential must be finite and not negative, not {}; UAI tables hold exp(−energy)", potential));
    }
    factor.energies.push_back(0 - Log(potential));
  }
}

}  // namespace

FactorGraph ReadUai(std::string_view bytes) {
  Tokens tokens(AsText(bytes));
  std::string kind(tokens.Word("MARKOV or BAYES"));
  std::ranges::transform(kind, kind.begin(), [](unsigned char c) { return std::toupper(c); });
  if (kind != "MARKOV" && kind != "BAYES") tokens.Fail("a UAI model starts with MARKOV or BAYES, not " + Quote(kind));

  FactorGraph graph;
  for (int64_t left = tokens.Integer("the number of variables", 1, kMaxVariables); left > 0; --left) {
    const auto labels = static_cast<int>(tokens.Integer("a variable's number of labels", 1, kMaxLabels));
    graph.variables.push_back({DefaultVariableName(graph.size()), labels});
  }
  for (int64_t left = tokens.Integer("the number of factors", 0, kMaxTableEntries); left > 0; --left) {
    const std::vector<int> scope = ReadScope(tokens, graph);
    // The file does not say. In a Markov network, a table over one variable usually stands for its data.
    graph.factors.push_back({.scope = scope, .is_likelihood = kind == "MARKOV" && scope.size() == 1});
  }
  for (Factor& factor : graph.factors) ReadTable(tokens, graph, factor);
  if (!tokens.AtEnd()) tokens.Fail(fmt::format("{} follows the last table", Quote(tokens.Word("more"))));
  return graph;
}

std::vector<Observation> ReadUaiEvidence(std::string_view bytes) {
  Tokens tokens(AsText(bytes));
  std::vector<int> numbers;
  while (!tokens.AtEnd()) numbers.push_back(static_cast<int>(tokens.Integer("each number", 0, kMaxVariables)));
  if (numbers.empty()) return {};
  // One sample has an odd count of numbers, so an even count means that the number of samples comes first.
  const size_t first = numbers.size() % 2 == 0 && numbers[0] == 1 ? 1 : 0;
  if (numbers.size() != first + 1 + size_t{2} * numbers[first]) {
    throw InputError(
        "evidence is one count and then that many pairs of variable and label, but the count {} has {} numbers after "
        "it",
        numbers[first], numbers.size() - first - 1);
  }
  std::vector<Observation> evidence;
  for (size_t i = first + 1; i < numbers.size(); i += 2) evidence.push_back({numbers[i], numbers[i + 1]});
  return evidence;
}

}  // namespace mrf
