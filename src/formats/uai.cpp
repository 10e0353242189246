#include "formats/uai.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <numbers>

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

// The exponent is read apart, so that a potential such as 1e-400 is not taken for 0.
double ReadEnergy(Tokens& tokens) {
  const std::string_view word = tokens.Word("a potential");
  std::optional<double> potential = ParseNumber(word);
  std::optional<double> power = 0;
  if (const size_t mark = word.find_first_of("eE"); mark != std::string_view::npos && !(potential > 1e-300)) {
    potential = ParseNumber(word.substr(0, mark));
    power = ParseNumber(word.substr(mark + 1));
  }
  if (!potential || !power || !std::isfinite(*power))
    tokens.Fail(fmt::format("expected a potential, found {}", Quote(word)));
  if (*potential < 0 || *potential == kInfinity) {
    tokens.Fail(fmt::format("a potential must be finite and not negative, not {}; UAI tables hold exp(−energy)", word));
  }
  return 0 - Log(*potential) - *power * std::numbers::ln10;
}

void ReadTable(Tokens& tokens, const FactorGraph& graph, Factor& factor) {
  const double expected = graph.TableSize(factor.scope);
  const int64_t size = tokens.Integer("a table's number of entries", 1, kMaxTableEntries);
  if (static_cast<double>(size) != expected) {
    tokens.Fail(fmt::format("this table has {} entries, but its variables have {} states", size, expected));
  }
  for (int64_t entry = 0; entry < size; ++entry) {
    factor.energies.push_back(ReadEnergy(tokens));
  }
}

constexpr double kLargestPlainEnergy = 700;

std::string PotentialText(double energy) {
  if (energy <= kLargestPlainEnergy || energy == kInfinity) return fmt::format("{}", Exp(-energy));
  const double power = std::floor(-energy / std::numbers::ln10);
  return fmt::format("{:.15f}e{:.0f}", Exp(-energy - power * std::numbers::ln10), power);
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
  if (numbers.empty()) throw InputError("it is empty; a file with no evidence holds a single 0");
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

std::string WriteUai(const FactorGraph& graph) {
  std::string text = fmt::format("MARKOV\n{}\n", graph.size());
  for (const Variable& variable : graph.variables) text += fmt::format("{} ", variable.labels);
  text += fmt::format("\n{}\n", graph.factors.size());
  for (const Factor& factor : graph.factors)
    text += fmt::format("{} {}\n", factor.scope.size(), fmt::join(factor.scope, " "));
  for (const Factor& factor : graph.factors) {
    const double least = std::ranges::min(factor.energies);
    const double shift = std::abs(least) > kLargestPlainEnergy && least < kInfinity ? least : 0;
    text += fmt::format("\n{}\n", factor.energies.size());
    for (const double energy : factor.energies) text += " " + PotentialText(energy - shift);
    text += '\n';
  }
  return text;
}

std::string WriteUaiEvidence(const FactorGraph& graph) {
  std::string text = std::to_string(graph.evidence.size());
  for (const Observation& seen : graph.evidence) text += fmt::format(" {} {}", seen.variable, seen.label);
  return text + '\n';
}

}  // namespace mrf
