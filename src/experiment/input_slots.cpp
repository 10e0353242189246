#include "experiment/input_slots.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "experiment/catalogue.h"

namespace mrf {
namespace {

// Optional slots first, since "disp_left.png" is the truth and not the left picture.
const InputSpec* SlotByName(const ProblemType& problem, std::string name) {
  std::ranges::transform(name, name.begin(),
                         [](unsigned char c) { return std::isalpha(c) != 0 ? std::tolower(c) : ' '; });
  const auto words = Split(name, " ");
  for (const bool required : {false, true}) {
    for (const InputSpec& spec : problem.inputs) {
      const auto is_in_name = [&](const std::string& hint) { return std::ranges::count(words, hint) > 0; };
      if (spec.required == required && (is_in_name(spec.key) || std::ranges::any_of(spec.name_hints, is_in_name)))
        return &spec;
    }
  }
  return nullptr;
}

}  // namespace

Recipe WithFiles(Recipe recipe, const std::string& key, std::vector<InputPointer> files) {
  const ProblemType& problem = FindProblem(recipe.problem);
  if (files.size() > problem.inputs.size()) {
    throw InputError("{} takes at most {} files, not {}", problem.title, problem.inputs.size(), files.size());
  }
  const auto is_missing = [&](const InputSpec& spec) { return spec.required && !recipe.inputs.contains(spec.key); };
  const bool was_complete = std::ranges::none_of(problem.inputs, is_missing);
  decltype(recipe.inputs) placed;
  if (files.size() == 1 && !key.empty()) placed[key] = std::exchange(files, {})[0];

  std::ranges::stable_sort(files, {}, &InputFile::name);
  const bool is_alone = files.size() == 1;
  std::erase_if(files, [&](const InputPointer& file) {
    const InputSpec* slot = SlotByName(problem, file->name());
    // A lone "clean.png" is the picture to work on, unless the student already has one of their own.
    if (slot == nullptr || (is_alone && !slot->required && recipe.inputs.empty())) return false;
    return placed.emplace(slot->key, file).second;
  });
  // A file that says nothing of itself completes a pair that is waiting, or else starts a new one.
  if (was_complete && !files.empty()) recipe.inputs.clear();
  const bool is_completing = is_alone && std::ranges::any_of(problem.inputs, is_missing);
  for (const InputSpec& spec : problem.inputs) {
    if (files.empty() || placed.contains(spec.key) || (is_completing && !is_missing(spec))) continue;
    placed[spec.key] = files.front();
    files.erase(files.begin());
  }

  // A mask or ground truth belongs to the picture that it came with.
  const auto is_new_picture = [&](const InputSpec& spec) { return spec.required && placed.contains(spec.key); };
  if (std::ranges::any_of(problem.inputs, is_new_picture)) {
    recipe.preset.clear();
    for (const InputSpec& spec : problem.inputs) {
      if (was_complete && !spec.required) recipe.inputs.erase(spec.key);
    }
  }
  for (auto& [slot, file] : placed) recipe.inputs[slot] = std::move(file);
  return recipe;
}

}  // namespace mrf
