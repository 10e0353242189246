#include "model/polynomial.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/math.h"
#include "base/text.h"

namespace mrf {
namespace {

constexpr size_t kLongestText = 4000;

// A bar over the first character.
std::string Barred(const std::string& name) {
  if (name.starts_with('y')) return "ȳ" + name.substr(1);
  const auto rest = std::find_if(name.begin() + 1, name.end(), [](char c) { return (c & 0xc0) != 0x80; });
  return std::string(name.begin(), rest) + "\u0304" + std::string(rest, name.end());
}

void AddTerm(std::string& text, double coefficient, const std::string& product) {
  if (coefficient == 0 || text.ends_with("…")) return;
  if (text.size() > kLongestText) {
    text += " + …";
    return;
  }
  text += text.empty() ? (coefficient < 0 ? "−" : "") : (coefficient < 0 ? " − " : " + ");
  text += (std::abs(coefficient) == 1 && !product.empty() ? "" : FormatNumber(std::abs(coefficient))) + product;
}

bool IsSet(size_t entry, size_t slot, const Factor& factor) {
  return (entry >> (factor.scope.size() - 1 - slot) & 1) != 0;
}

}  // namespace

std::string LiteralPolynomial(const FactorGraph& graph) {
  std::string text;
  for (const Factor& factor : graph.factors) {
    for (size_t entry = 0; entry < factor.energies.size() && !text.ends_with("…"); ++entry) {
      std::string product;
      for (size_t slot = 0; slot < factor.scope.size(); ++slot) {
        const std::string& name = graph.variables[factor.scope[slot]].name;
        product += IsSet(entry, slot, factor) ? name : Barred(name);
      }
      AddTerm(text, factor.energies[entry], product);
    }
  }
  return text.empty() ? "0" : text;
}

// The coefficient of a product is the Möbius transform of the table.
std::string ExpandedPolynomial(const FactorGraph& graph) {
  std::map<std::pair<size_t, std::vector<int>>, double> terms;  // by degree, then by variables
  double largest = 0;
  for (const Factor& factor : graph.factors) {
    std::vector<double> coefficients = factor.energies;
    for (const double energy : coefficients) largest = std::max(largest, std::abs(energy));
    for (size_t bit = 1; bit < coefficients.size(); bit *= 2) {
      for (size_t entry = bit; entry < coefficients.size(); entry = (entry + 1) | bit)
        coefficients[entry] -= coefficients[entry ^ bit];
    }
    for (size_t entry = 0; entry < coefficients.size(); ++entry) {
      std::vector<int> variables;
      for (size_t slot = 0; slot < factor.scope.size(); ++slot) {
        if (IsSet(entry, slot, factor)) variables.push_back(factor.scope[slot]);
      }
      std::ranges::sort(variables);
      terms[{variables.size(), variables}] += coefficients[entry];
    }
  }
  if (largest == kInfinity) return "";
  std::string text;
  for (const auto& [key, coefficient] : terms) {
    std::string product;
    for (const int variable : key.second) product += graph.variables[variable].name;
    if (std::abs(coefficient) > 1e-13 * largest) AddTerm(text, coefficient, product);
  }
  return text.empty() ? "0" : text;
}

}  // namespace mrf
