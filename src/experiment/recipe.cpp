#include "experiment/recipe.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "experiment/catalogue.h"

namespace mrf {

OptionSpec SeedOption() {
  return {.key = "seed",
          .label = "Seed",
          .help = "Decides every random number.",
          .max = 0xffffffff,
          .kind = OptionKind::kInteger};
}

Recipe Resolve(Recipe recipe) {
  const ProblemType& problem = FindProblem(recipe.problem);
  const SolverType& solver = FindSolver(recipe.solver, problem);
  bool has_own_inputs = false;
  for (const auto& [key, file] : recipe.inputs) {
    const auto spec = std::ranges::find(problem.inputs, key, &InputSpec::key);
    if (spec == problem.inputs.end()) throw InputError("{} has no input {}", problem.name, Quote(key));
    has_own_inputs = has_own_inputs || spec->required;
  }
  if (recipe.preset.empty() && !has_own_inputs) recipe.preset = problem.presets[0].name;
  if (!recipe.preset.empty()) {
    const Preset& preset = FindPreset(problem, recipe.preset);
    recipe.problem_options.insert(preset.settings.begin(), preset.settings.end());
    for (const auto& [key, asset] : preset.assets) {
      if (!has_own_inputs) recipe.inputs.emplace(key, InputFile::FromAsset(asset));
    }
  }
  recipe.problem_options = ResolveSettings(problem.options, recipe.problem_options, problem.name);
  recipe.solver_options = ResolveSettings(solver.options, recipe.solver_options, solver.name);
  return recipe;
}

void SetOption(Recipe& recipe, const std::string& key, Value value) {
  const ProblemType& problem = FindProblem(recipe.problem);
  if (FindOption(problem.options, key) != nullptr) {
    recipe.problem_options[key] = std::move(value);
  } else if (FindOption(FindSolver(recipe.solver, problem).options, key) != nullptr) {
    recipe.solver_options[key] = std::move(value);
  } else {
    throw InputError("neither {} nor the solver {} has an option {}", recipe.problem, recipe.solver, Quote(key));
  }
}

std::shared_ptr<const Problem> BuildProblem(const Recipe& resolved, ThreadPool& pool) {
  const ProblemType& problem = FindProblem(resolved.problem);
  ProblemContext context{.seed = resolved.seed, .pool = &pool};
  // Every file is read before a missing one is named, so that half of a pair is known to be good.
  for (const InputSpec& spec : problem.inputs) {
    const auto file = resolved.inputs.find(spec.key);
    if (file != resolved.inputs.end()) context.inputs[spec.key] = file->second->Decode(spec.kind);
  }
  for (const InputSpec& spec : problem.inputs) {
    if (spec.required && !context.inputs.contains(spec.key))
      throw IncompleteInput("{} also needs the {} {}", problem.name, spec.key,
                            spec.kind == InputKind::kImage ? "picture" : "file");
  }
  return std::make_shared<Problem>(problem.build(resolved.problem_options, context));
}

}  // namespace mrf
