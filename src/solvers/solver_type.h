// What the catalogue knows about a solver.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/options.h"
#include "solvers/solver.h"

namespace mrf {

struct SolverType {
  std::string name;
  std::string title;
  std::string summary;
  std::string step_name;         // what one step is: "message", "proposal"
  bool gives_marginals = false;  // so the temperature matters
  // Why the solver cannot take a model, and what to use instead; empty if it can. Unset if it takes them all.
  std::function<std::string(const Model&)> objection;

  // Filled in by DefineSolver.
  ModelKind model_kind = ModelKind::kGrid;
  std::vector<OptionSpec> options;
  std::function<std::unique_ptr<Solver>(const Model&, const Settings& resolved, const SolverContext&)> create;
};

// `create` takes (shared_ptr<const Kind>, const Options&, const SolverContext&).
template <class Kind, class Options, class Create>
SolverType DefineSolver(SolverType type, const OptionTable<Options>& table, Create create) {
  type.model_kind = kKindOf<Kind>;
  type.options = table.specs();
  type.create = [table, create](const Model& model, const Settings& resolved, const SolverContext& context) {
    return std::unique_ptr<Solver>(create(std::get<std::shared_ptr<const Kind>>(model), table.Read(resolved), context));
  };
  return type;
}

// For the common case, where `create` is a constructor.
template <class Implementation>
inline constexpr auto kConstruct =
    [](const auto&... arguments) { return std::make_unique<Implementation>(arguments...); };

// Every solver has this option.
inline OptionSpec IterationsOption(std::string help = "The run stops after this many iterations.") {
  return {.key = "iterations", .label = "Iterations", .help = std::move(help), .max = 1e9, .slider = {1, 10000}};
}

// For a solver that runs until it has the exact answer.
inline OptionSpec SingleIterationOption() {
  OptionSpec spec = IterationsOption("It stops by itself, with the exact answer.");
  spec.placement = Placement::kHidden;
  return spec;
}

}  // namespace mrf
