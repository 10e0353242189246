// Turns the command line into a request. Every problem's and solver's flags come from the catalogue.

#include <CLI/CLI.hpp>
#include <algorithm>
#include <filesystem>

#include "base/error.h"
#include "base/limits.h"
#include "cli/commands.h"
#include "experiment/catalogue.h"
#include "formats/file.h"

namespace mrf {
namespace {

// What was typed for a recipe, before it is known to be right.
struct RecipeFlags {
  Recipe recipe;
  std::map<std::string, std::string> options;
  std::map<std::string, std::string> paths;

  Recipe ToRecipe() const {
    Recipe result = recipe;
    for (const auto& [key, value] : options) SetOption(result, key, value);
    for (const auto& [key, path] : paths) {
      result.inputs[key] = std::make_shared<InputFile>(std::filesystem::path(path).filename().string(), ReadFile(path));
    }
    return result;
  }
};

void AddOptions(CLI::App& command, const std::vector<OptionSpec>& specs, const std::string& group, RecipeFlags& flags) {
  for (const OptionSpec& spec : specs) {
    if (command.get_option_no_throw("--" + spec.key) != nullptr) continue;
    const auto store = [&flags, key = spec.key](const std::string& value) { flags.options[key] = value; };
    CLI::Option* option = command.add_option_function<std::string>("--" + spec.key, store, OptionHelp(spec));
    option->group(group)->type_name(spec.kind == OptionKind::kChoice ? "WORD" : "N");
    if (spec.kind == OptionKind::kFlag) option->expected(0, 1)->default_str("true")->type_name("");
  }
}

CLI::App& AddProblem(CLI::App& parent, const ProblemType& problem, RecipeFlags& flags) {
  CLI::App& command = *parent.add_subcommand(problem.name, problem.summary)->fallthrough();
  command.callback([&] { flags.recipe.problem = problem.name; });
  command.add_option("--preset", flags.recipe.preset, "A built-in example; `mrf list` names them.");
  command.add_option("--seed", flags.recipe.seed, SeedOption().help)->type_name("N");
  for (const InputSpec& input : problem.inputs) {
    const auto store = [&flags, key = input.key](const std::string& path) { flags.paths[key] = path; };
    command.add_option_function<std::string>("--" + input.key, store, input.help)->type_name("FILE");
  }
  AddOptions(command, problem.options, "Problem options", flags);
  return command;
}

void AddRun(CLI::App& run, RunRequest& request, RecipeFlags& flags) {
  run.add_option("--open", request.open, "Replays a saved experiment, in place of a problem.")->type_name("FILE.json");
  run.add_option("--threads", request.threads, "0 is one for each core. The result is the same.")
      ->check(CLI::Range(0, kMaxThreads));
  run.add_option("--out", request.out, "Writes the labels.")->type_name("FILE.npy|.png|.csv");
  run.add_option("--marginals", request.marginals, "Writes a grid's marginals: height × width × labels.")
      ->type_name("FILE.npy");
  run.add_option("--export", request.exports, "Writes a table model, its evidence or its integer program.")
      ->allow_extra_args(false)
      ->type_name("FILE.uai|.evid|.json|.lp");
  run.add_option("--trace", request.trace, "Writes the energy after each iteration.")->type_name("FILE.csv");
  run.add_option("--save", request.save, "Writes the experiment, with its inputs.")->type_name("FILE.json");
  run.add_flag("--json", request.json, "Prints one JSON object.");
  for (const ProblemType& problem : Problems()) {
    CLI::App& command = AddProblem(run, problem, flags);
    command.footer("`mrf run --help` has the options for threads and output.");
    command.add_option("--solver", flags.recipe.solver, "`mrf list` names them. [default auto]")->type_name("NAME");
    command.add_option("--stop-energy", request.stop_energy, "Stops once an iteration ends at or below this energy.");
    for (const SolverType* solver : SolversFor(problem.model_kind))
      AddOptions(command, solver->options, "Options of " + solver->name, flags);
  }
}

int Main(int count, char** arguments) {
  CLI::App app("Inference in Markov random fields.", "mrf");
  app.require_subcommand(1);
  RecipeFlags flags;
  RunRequest request;
  std::vector<std::string> answers;

  CLI::App& run = *app.add_subcommand("run", "Solves a problem.");
  AddRun(run, request, flags);
  CLI::App& score = *app.add_subcommand("score", "Gives the energy of labellings from elsewhere.");
  score.add_flag("--json", request.json, "Prints one JSON object.");
  for (const ProblemType& problem : Problems()) {
    AddProblem(score, problem, flags)
        .add_option("--answer", answers, "Labellings as .npy, PNG or CSV.")
        ->required()
        ->type_name("FILE");
  }
  app.add_subcommand("list", "Lists problems, solvers, presets and options.")
      ->add_flag("--json", request.json, "Prints JSON.");

  // A misspelt problem is the cause, not the flags that follow it.
  const std::vector<std::string_view> words(arguments, arguments + count);
  if (count > 2 && (words[1] == "run" || words[1] == "score") && !words[2].starts_with('-')) FindProblem(words[2]);
  try {
    app.parse(count, arguments);
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const CLI::ParseError& error) {
    throw InputError("{}; see mrf --help", error.what());
  }

  if (!run.parsed() && !score.parsed()) return ListCommand(request.json);
  if (!request.open.empty() && !flags.recipe.problem.empty()) throw InputError("give a problem or --open, not both");
  if (request.open.empty()) {
    if (flags.recipe.problem.empty())
      throw InputError("name a problem, as in `mrf run stereo`; `mrf list` has them all");
    request.recipe = flags.ToRecipe();
  }
  return run.parsed() ? RunCommand(request) : ScoreCommand(request.recipe, answers, request.json);
}

}  // namespace

void PrintError(std::string message) {
  std::ranges::replace_if(message, [](unsigned char c) { return c < ' '; }, ' ');
  std::fputs(("mrf: " + message + "\n").c_str(), stderr);
}

}  // namespace mrf

int main(int count, char** arguments) {
  try {
    return mrf::Main(count, arguments);
  } catch (const mrf::InputError& error) {
    mrf::PrintError(error.what());
  } catch (const std::bad_alloc&) {
    mrf::PrintError("there is not enough memory; use a smaller picture, fewer labels or --fit-megabytes");
  } catch (const std::exception& error) {
    mrf::PrintError(error.what());
    return 1;
  }
  return mrf::kBadInput;
}
