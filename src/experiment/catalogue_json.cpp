#include "experiment/catalogue.h"
#include "formats/json.h"

namespace mrf {
namespace {

Json Describe(const std::vector<OptionSpec>& specs) {
  constexpr std::array kKinds{"flag", "integer", "real", "choice", "text"};
  Json options = Json::array();
  for (const OptionSpec& spec : specs) {
    Json option{{"key", spec.key}, {"kind", kKinds.at(static_cast<size_t>(spec.kind))}, {"help", spec.help}};
    option.update(SettingsToJson({{"default", spec.fallback}}));
    if (spec.kind == OptionKind::kChoice) option["choices"] = spec.choices;
    if (spec.kind == OptionKind::kInteger || spec.kind == OptionKind::kReal) {
      option.update(SettingsToJson({{"min", spec.min}, {"max", spec.max}}));
    }
    if (!spec.min_means.empty()) option["min_means"] = spec.min_means;
    options.push_back(option);
  }
  return options;
}

const char* Describe(ModelKind kind) { return kind == ModelKind::kGrid ? "grid" : "graph"; }

template <class Type>
Json Heading(const Type& type) {
  return {{"name", type.name},
          {"title", type.title},
          {"summary", type.summary},
          {"model", Describe(type.model_kind)},
          {"options", Describe(type.options)}};
}

}  // namespace

std::string DescribeCatalogue() {
  Json json;
  for (const ProblemType& problem : Problems()) {
    Json entry = Heading(problem);
    entry["inputs"] = Json::array();
    for (const InputSpec& input : problem.inputs) {
      entry["inputs"].push_back({{"key", input.key}, {"help", input.help}, {"required", input.required}});
    }
    for (const Preset& preset : problem.presets)
      entry["presets"].push_back({{"name", preset.name}, {"title", preset.title}});
    json["problems"].push_back(entry);
  }
  for (const SolverType& solver : Solvers()) json["solvers"].push_back(Heading(solver));
  return Dump(json);
}

}  // namespace mrf
