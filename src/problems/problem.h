// A problem turns inputs and options into a model, and says how to show and score its labellings.
#pragma once

#include <fmt/format.h>

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "base/image.h"
#include "base/options.h"
#include "model/model.h"

namespace mrf {

// In the order of Content's alternatives.
enum class InputKind { kImage, kPlane, kArray, kGraph, kEvidence };
using Content = std::variant<std::shared_ptr<const Image>, std::shared_ptr<const Plane>, std::shared_ptr<const Array>,
                             GraphPointer, std::shared_ptr<const std::vector<Observation>>>;

struct InputSpec {
  std::string key;
  std::string label;
  std::string help;
  InputKind kind = InputKind::kImage;
  bool required = true;
  std::vector<std::string> name_hints;  // words besides the key that mark a dropped file as this input
};

struct ProblemContext {
  std::map<std::string, Content, std::less<>> inputs;
  uint64_t seed = 0;
  ThreadPool* pool = nullptr;

  // Null for an optional input that was not given.
  template <class T>
  std::shared_ptr<const T> Input(std::string_view key) const {
    const auto found = inputs.find(key);
    return found == inputs.end() ? nullptr : std::get<std::shared_ptr<const T>>(found->second);
  }
};

struct Picture {
  std::string title;
  std::shared_ptr<const Image> image;
};

// What a grid's labels mean.
struct Scene {
  std::vector<Picture> pictures;
  std::string quantity = "label";
  bool is_intensity = false;  // shown in grey, not through a colour map
  double value_per_label = 1;
  std::shared_ptr<const Plane> truth;  // NaN where unknown; null if there is none
  double error_range = 1;              // the error that fills the colour scale
};

struct Score {
  std::string key;
  std::string label;
  double value = 0;
  std::string unit;

  std::string Text() const { return fmt::format("{:.2f} {}", value, unit); }
};

// The two parts of the energy, with the present numbers in them.
struct Formula {
  std::string likelihood;
  std::string prior;
};

struct Problem {
  Model model;
  Formula formula;
  std::vector<std::string> notes;  // what was done to the inputs, or looks wrong with them
  Scene scene;
  std::function<std::vector<Score>(const Labelling&)> score;  // unset if there is nothing to compare with
};

// A built-in example.
struct Preset {
  std::string name;
  std::string title;
  std::map<std::string, std::string> assets;  // input key → file in assets/
  Settings settings;
};

struct ProblemType {
  std::string name;
  std::string title;
  std::string summary;
  ModelKind model_kind = ModelKind::kGrid;
  std::vector<InputSpec> inputs;
  std::vector<Preset> presets;  // the first is the default

  // Filled in by DefineProblem.
  std::vector<OptionSpec> options;
  std::function<Problem(const Settings& resolved, const ProblemContext&)> build;
};

inline OptionSpec TemperatureOption(Placement placement) {
  return {.key = "temperature",
          .label = "Temperature",
          .help = "P = exp(−E/T) / Z. When cold, the MAP state takes all; when hot, every state is alike.",
          .min = 1e-100,
          .max = 1e100,
          .slider = {0.05, 50},
          .placement = placement};
}

template <class Options>
ProblemType DefineProblem(ProblemType type, const OptionTable<Options>& table,
                          Problem (*build)(const Options&, const ProblemContext&)) {
  type.options = table.specs();
  type.build = [table, build](const Settings& resolved, const ProblemContext& context) {
    return build(table.Read(resolved), context);
  };
  return type;
}

}  // namespace mrf
