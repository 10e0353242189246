#include "experiment/catalogue.h"

#include <fmt/ranges.h>

#include "base/error.h"
#include "base/text.h"

// Declares a function that another file defines, and calls it, so that an entry takes one line.
#define MRF_ENTRY(Type, Define) \
  [] {                          \
    extern Type Define();       \
    return Define();            \
  }()

namespace mrf {
namespace {

template <class Entries>
const auto& Find(const Entries& entries, std::string_view name, std::string_view what) {
  std::vector<std::string_view> names;
  for (const auto& entry : entries) {
    if (entry.name == name) return entry;
    names.push_back(entry.name);
  }
  throw InputError("there is no {} {}; choose from {}", what, Quote(name), fmt::join(names, ", "));
}

struct AutoOptions {
  int iterations = 0;
};

// For a table: the first of these that can take the model, with its own defaults.
SolverType GraphAutomatic() {
  const auto choose = [](const GraphPointer& graph, const AutoOptions& options, const SolverContext& context) {
    const SolverType* chosen = nullptr;
    for (const char* name : {"exact", "cut", "trws", "bp"}) {
      chosen = &FindSolver(name, FindProblem("table"));
      if (Objection(*chosen, graph).empty()) break;
    }
    const Settings given =
        options.iterations > 0 ? Settings{{"iterations", static_cast<double>(options.iterations)}} : Settings{};
    auto solver = chosen->create(graph, ResolveSettings(chosen->options, given, chosen->name), context);
    solver->set_method(chosen->name);
    return solver;
  };
  OptionSpec iterations = SingleIterationOption();
  iterations.min_means = "the chosen solver's default";
  return DefineSolver<FactorGraph>(
      {.name = "auto",
       .title = "Automatic",
       .summary = "Exact inference if the model is narrow enough; else a cut, TRW-S or BP.",
       .step_name = "step"},
      OptionTable<AutoOptions>().Add(&AutoOptions::iterations, iterations), choose);
}

}  // namespace

// clang-format off
const std::vector<ProblemType>& Problems() {
  static const std::vector<ProblemType> kProblems{
      MRF_ENTRY(ProblemType, TableProblem),
      MRF_ENTRY(ProblemType, StereoProblem),
      MRF_ENTRY(ProblemType, RestoreProblem),
      MRF_ENTRY(ProblemType, GridProblem),
  };
  return kProblems;
}

const std::vector<SolverType>& Solvers() {
  static const std::vector<SolverType> kSolvers{
      MRF_ENTRY(SolverType, GridAutomatic),
      MRF_ENTRY(SolverType, GridBeliefPropagation),
      MRF_ENTRY(SolverType, GridTreeReweighted),
      MRF_ENTRY(SolverType, GridCut),
      MRF_ENTRY(SolverType, GridExpansion),
      MRF_ENTRY(SolverType, GridSwap),
      MRF_ENTRY(SolverType, GridAnnealing),
      MRF_ENTRY(SolverType, GridIcm),
      MRF_ENTRY(SolverType, GridGibbs),
      MRF_ENTRY(SolverType, GridMeanField),
      MRF_ENTRY(SolverType, GridSumProduct),
      GraphAutomatic(),
      MRF_ENTRY(SolverType, GraphExact),
      MRF_ENTRY(SolverType, GraphBeliefPropagation),
      MRF_ENTRY(SolverType, GraphSumProduct),
      MRF_ENTRY(SolverType, GraphTreeReweighted),
      MRF_ENTRY(SolverType, GraphMinimumCut),
      MRF_ENTRY(SolverType, GraphIntegerProgram),
      MRF_ENTRY(SolverType, GraphSimulatedAnnealing),
      MRF_ENTRY(SolverType, GraphIteratedModes),
      MRF_ENTRY(SolverType, GraphGibbsSampling),
      MRF_ENTRY(SolverType, GraphMeanFieldType),
  };
  return kSolvers;
}

// clang-format on

std::vector<const SolverType*> SolversFor(ModelKind kind) {
  std::vector<const SolverType*> fitting;
  for (const SolverType& solver : Solvers()) {
    if (solver.model_kind == kind) fitting.push_back(&solver);
  }
  return fitting;
}

const ProblemType& FindProblem(std::string_view name) { return Find(Problems(), name, "problem"); }

const Preset& FindPreset(const ProblemType& problem, std::string_view name) {
  return Find(problem.presets, name, problem.name + " preset");
}

const SolverType& FindSolver(std::string_view name, const ProblemType& problem) {
  std::vector<std::string_view> names;
  for (const SolverType* solver : SolversFor(problem.model_kind)) {
    if (solver->name == name) return *solver;
    names.push_back(solver->name);
  }
  throw InputError("{} has no solver {}; choose from {}", problem.name, Quote(name), fmt::join(names, ", "));
}

std::string Objection(const SolverType& solver, const Model& model) {
  return solver.objection ? solver.objection(model) : "";
}

}  // namespace mrf
