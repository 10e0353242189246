// The subcommands of `mrf`. They print to standard output, return the exit status and throw InputError.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "experiment/recipe.h"

namespace mrf {

inline constexpr int kBadInput = 2;

struct RunRequest {
  Recipe recipe;
  std::string open;  // a saved experiment, in place of the recipe
  std::optional<double> stop_energy;
  int threads = 0;
  std::string out;
  std::string marginals;
  std::vector<std::string> exports;
  std::string trace;
  std::string save;
  bool json = false;
};

int RunCommand(const RunRequest& request);
int ScoreCommand(const Recipe& recipe, const std::vector<std::string>& answers, bool json);
int ListCommand(bool json);

// One line, with the option's default.
std::string OptionHelp(const OptionSpec& spec);
void PrintError(std::string message);

}  // namespace mrf
