#include <fmt/ranges.h>

#include "cli/commands.h"
#include "experiment/catalogue.h"

namespace mrf {
namespace {

void PrintRow(std::string_view name, std::string_view text) { fmt::println("    {:<22} {}", name, text); }

void PrintOptions(const std::vector<OptionSpec>& options) {
  for (const OptionSpec& spec : options) PrintRow("--" + spec.key, OptionHelp(spec));
}

}  // namespace

std::string OptionHelp(const OptionSpec& spec) {
  const std::string choices = spec.choices.empty() ? "" : fmt::format("{}; ", fmt::join(spec.choices, "|"));
  const std::string zero = spec.min_means.empty() ? "" : fmt::format("; {} is {}", spec.min, spec.min_means);
  return fmt::format("{} [{}default {}{}]", spec.help, choices, ToText(spec.fallback), zero);
}

int ListCommand(bool json) {
  if (json) {
    fmt::println("{}", DescribeCatalogue());
    return 0;
  }
  fmt::println("Problems");
  for (const ProblemType& problem : Problems()) {
    fmt::println("\n  {}: {}", problem.name, problem.summary);
    for (const Preset& preset : problem.presets) PrintRow("--preset " + preset.name, preset.title);
    for (const InputSpec& input : problem.inputs) PrintRow("--" + input.key + " FILE", input.help);
    PrintOptions(problem.options);
  }
  for (const ModelKind kind : {ModelKind::kGrid, ModelKind::kGraph}) {
    fmt::println("\nSolvers for {}", kind == ModelKind::kGrid ? "grids" : "tables");
    for (const SolverType* solver : SolversFor(kind)) {
      fmt::println("\n  {}: {}", solver->name, solver->summary);
      PrintOptions(solver->options);
    }
  }
  return 0;
}

}  // namespace mrf
