// Everything that decides a run. A run is a pure function of a recipe and a step count.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "base/options.h"
#include "experiment/input_file.h"

namespace mrf {

struct Recipe {
  std::string problem;
  // With none, and none of the problem's required inputs, the problem's first preset is used.
  std::string preset;
  std::map<std::string, InputPointer, std::less<>> inputs;
  Settings problem_options;
  std::string solver = "auto";
  Settings solver_options;
  uint32_t seed = 0;

  bool operator==(const Recipe&) const = default;
};

// For front ends that take the seed as text.
OptionSpec SeedOption();

// The same recipe with its preset filled in and a checked value for every option. Throws InputError.
Recipe Resolve(Recipe recipe);

// Puts a value with the problem's or the solver's options, whichever has the key. Throws InputError.
void SetOption(Recipe& recipe, const std::string& key, Value value);

// Decodes a resolved recipe's inputs and builds its model. Throws InputError.
std::shared_ptr<const Problem> BuildProblem(const Recipe& resolved, ThreadPool& pool);

}  // namespace mrf
