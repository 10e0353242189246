#include "experiment/saved.h"

#include "formats/base64.h"
#include "formats/json.h"

namespace mrf {
namespace {

constexpr std::string_view kFormat = "mrf-playground";
constexpr int kVersion = 1;

}  // namespace

std::string WriteSaved(const SavedExperiment& saved) {
  const Recipe recipe = Resolve(saved.recipe);
  Json inputs = Json::object();
  for (const auto& [key, file] : recipe.inputs)
    inputs[key] = {{"name", file->name()}, {"base64", EncodeBase64(file->bytes())}};
  return Dump({{"format", kFormat},
               {"version", kVersion},
               {"problem", recipe.problem},
               {"problem_options", SettingsToJson(recipe.problem_options)},
               {"solver", recipe.solver},
               {"solver_options", SettingsToJson(recipe.solver_options)},
               {"seed", recipe.seed},
               {"step", saved.step},
               {"inputs", inputs}}) +
         '\n';
}

SavedExperiment ReadSaved(std::string_view bytes) {
  return ReadJson(bytes, [](const Json& json) {
    if (!json.is_object() || json.value("format", "") != kFormat) throw InputError("it is not a saved experiment");
    if (const int version = json.at("version"); version > kVersion) {
      throw InputError("it has format version {}, and this release reads up to {}; use a newer one", version, kVersion);
    }
    if (!json.at("step").is_number_unsigned() || !json.at("seed").is_number_unsigned()) {
      throw InputError("its step and seed must be whole numbers from 0");
    }
    SavedExperiment saved{{.problem = json.at("problem"),
                           .problem_options = SettingsFromJson(json.at("problem_options")),
                           .solver = json.at("solver"),
                           .solver_options = SettingsFromJson(json.at("solver_options")),
                           .seed = json.at("seed")},
                          json.at("step")};
    for (const auto& [key, file] : json.at("inputs").items()) {
      saved.recipe.inputs[key] =
          std::make_shared<InputFile>(file.at("name"), DecodeBase64(file.at("base64").get<std::string>()));
    }
    return saved;
  });
}

}  // namespace mrf
