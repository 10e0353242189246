#include "model/linear_program.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/math.h"

namespace mrf {
namespace {

// Readers limit the length of a line.
class Sum {
 public:
  void Add(double coefficient, const std::string& name) {
    if (text_.size() - line_start_ > 64) {
      line_start_ = text_.size();
      text_ += "\n   ";
    }
    if (!text_.empty() || coefficient < 0) text_ += coefficient < 0 ? " -" : " +";
    text_ += std::abs(coefficient) == 1 ? " " + name : fmt::format(" {} {}", std::abs(coefficient), name);
  }
  const std::string& text() const { return text_; }

 private:
  std::string text_;
  size_t line_start_ = 0;
};

std::string EntryName(size_t factor, size_t entry) { return fmt::format("f{}_{}", factor + 1, entry); }

double LeastFinite(const std::vector<double>& energies) {
  const double least = std::ranges::min(energies);
  return least < kInfinity ? least : 0;
}

// A power of two near the median cost, which a few huge or tiny ones cannot move.
double TypicalCost(const FactorGraph& graph) {
  std::vector<double> costs;
  for (const Factor& factor : graph.factors) {
    const double least = LeastFinite(factor.energies);
    for (const double energy : factor.energies) {
      if (energy > least && energy < kInfinity) costs.push_back(energy - least);
    }
  }
  if (costs.empty()) return 1;
  std::ranges::sort(costs);
  return std::ldexp(1.0, std::ilogb(std::max(costs[costs.size() / 2], 1e-12 * costs.back())));
}

std::string Agreement(const FactorGraph& graph, size_t index) {
  const Factor& factor = graph.factors[index];
  std::string text;
  size_t stride = factor.energies.size();
  for (const int variable : factor.scope) {
    stride /= graph.Labels(variable);
    std::vector<Sum> sums(graph.Labels(variable));
    for (size_t entry = 0; entry < factor.energies.size(); ++entry) {
      if (factor.energies[entry] < kInfinity) sums[entry / stride % sums.size()].Add(1, EntryName(index, entry));
    }
    for (int label = 0; label < graph.Labels(variable); ++label) {
      sums[label].Add(-1, IndicatorName(variable, label));
      text += fmt::format(" agree{}_{}:{} = 0\n", index + 1, IndicatorName(variable, label), sums[label].text());
    }
  }
  return text;
}

}  // namespace

std::string IndicatorName(int variable, int label) { return fmt::format("x{}_{}", variable + 1, label); }

LinearProgram WriteProgram(const FactorGraph& graph, const ProgramOptions& options) {
  LinearProgram program{.scale = options.normalised ? TypicalCost(graph) : 1};
  std::vector<std::vector<double>> unary = graph.Unaries();
  const auto shift_of = [&](const std::vector<double>& energies) {
    const double shift = options.normalised ? LeastFinite(energies) : 0;
    program.offset += shift;
    return shift;
  };
  Sum objective;
  std::string constraints;
  std::string forbidden;
  std::string indicators;
  // A constant is a cost of every label of the first variable.
  for (double& cost : unary[0]) cost += graph.Constant();
  for (int variable = 0; variable < graph.size(); ++variable) {
    const double shift = shift_of(unary[variable]);
    Sum one;
    for (int label = 0; label < graph.Labels(variable); ++label) {
      const std::string name = IndicatorName(variable, label);
      const double cost = unary[variable][label];
      objective.Add(cost < kInfinity ? (cost - shift) / program.scale : 0, name);
      if (cost == kInfinity) forbidden += fmt::format(" never_{0}: {0} = 0\n", name);
      one.Add(1, name);
      indicators += " " + name + (label % 8 == 7 || label + 1 == graph.Labels(variable) ? "\n" : "");
    }
    constraints += fmt::format(" one{}:{} = 1\n", variable + 1, one.text());
  }
  for (size_t index = 0; index < graph.factors.size(); ++index) {
    const Factor& factor = graph.factors[index];
    if (factor.scope.size() < 2) continue;
    const double shift = shift_of(factor.energies);
    for (size_t entry = 0; entry < factor.energies.size(); ++entry) {
      const double cost = (factor.energies[entry] - shift) / program.scale;
      if (cost != 0 && cost < kInfinity) objective.Add(cost, EntryName(index, entry));
    }
    constraints += Agreement(graph, index);
  }
  program.text = fmt::format("Minimize\n energy:{}\nSubject To\n{}{}{}End\n", objective.text(), constraints, forbidden,
                             options.integer ? "Binary\n" + indicators : "");
  return program;
}

}  // namespace mrf
