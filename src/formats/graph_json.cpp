#include "formats/graph_json.h"

#include <algorithm>

#include "base/limits.h"
#include "formats/json.h"
#include "formats/tokens.h"

namespace mrf {
namespace {

int IntegerIn(const Json& json, int min, int max, std::string_view what) {
  const double number = NumberFromJson(json);
  if (number != std::floor(number) || number < min || number > max)
    throw InputError("{} must be a whole number from {} to {}", what, min, max);
  return static_cast<int>(number);
}

Factor ReadFactor(const Json& json, const FactorGraph& graph) {
  const size_t number = graph.factors.size() + 1;
  Factor factor{.is_likelihood = json.value("likelihood", false)};
  for (const Json& entry : json.at("scope")) {
    const int variable = IntegerIn(entry, 0, graph.size() - 1, fmt::format("each variable of factor {}", number));
    if (std::ranges::count(factor.scope, variable) > 0)
      throw InputError("factor {} lists variable {} twice", number, variable);
    factor.scope.push_back(variable);
  }
  const bool has_potentials = json.contains("potentials");
  for (const Json& entry : json.at(has_potentials ? "potentials" : "energies")) {
    const double energy = has_potentials ? 0 - Log(NumberFromJson(entry)) : NumberFromJson(entry);
    if (!(energy > -kInfinity)) throw InputError("factor {} has a negative or infinite potential", number);
    factor.energies.push_back(energy);
  }
  if (static_cast<double>(factor.energies.size()) != graph.TableSize(factor.scope)) {
    throw InputError("factor {} has {} entries, but its variables have {} states", number, factor.energies.size(),
                     graph.TableSize(factor.scope));
  }
  return factor;
}

}  // namespace

bool IsGraphJson(std::string_view bytes) {
  Tokens tokens(AsText(bytes));
  return !tokens.AtEnd() && tokens.rest().starts_with('{');
}

FactorGraph ReadGraphJson(std::string_view bytes) {
  return ReadJson(bytes, [](const Json& json) {
    FactorGraph graph;
    for (const Json& variable : json.at("variables")) {
      graph.variables.push_back({variable.value("name", DefaultVariableName(graph.size())),
                                 IntegerIn(variable.at("labels"), 1, kMaxLabels, "a variable's number of labels")});
      if (variable.contains("position"))
        graph.variables.back().position = variable["position"].get<std::array<float, 2>>();
      if (graph.variables.back().name.empty()) throw InputError("a variable's name cannot be empty");
      if (variable.contains("observed")) {
        graph.evidence.push_back({graph.size() - 1, IntegerIn(variable["observed"], 0,
                                                              graph.variables.back().labels - 1, "an observed label")});
      }
    }
    IntegerIn(graph.size(), 1, kMaxVariables, "the number of variables");
    for (const Json& factor : json.at("factors")) graph.factors.push_back(ReadFactor(factor, graph));
    return graph;
  });
}

std::string WriteGraphJson(const FactorGraph& graph) {
  Json json{{"variables", Json::array()}, {"factors", Json::array()}};
  for (const Variable& variable : graph.variables) {
    json["variables"].push_back({{"name", variable.name}, {"labels", variable.labels}});
    if (variable.position) json["variables"].back()["position"] = *variable.position;
  }
  for (const Observation& seen : graph.evidence) json["variables"][seen.variable]["observed"] = seen.label;
  for (const Factor& factor : graph.factors) {
    Json energies = Json::array();
    for (const double energy : factor.energies) energies.push_back(NumberToJson(energy));
    json["factors"].push_back({{"scope", factor.scope}, {"energies", energies}, {"likelihood", factor.is_likelihood}});
  }
  return Dump(json);
}

}  // namespace mrf
