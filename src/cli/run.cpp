#include <fmt/ranges.h>
#include <sys/stat.h>

#include <filesystem>

#include "base/error.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "cli/commands.h"
#include "experiment/catalogue.h"
#include "experiment/experiment.h"
#include "experiment/saved.h"
#include "formats/file.h"
#include "formats/labelling.h"
#include "formats/model_export.h"
#include "formats/npy.h"

namespace mrf {
namespace {

class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() {
    if (is_shown_) std::fputs("\r\033[K", stderr);
  }

  void Show(const Cursor& cursor) {
    if (!is_terminal_ || since_shown_.seconds() < 0.25) return;
    fmt::print(stderr, "\r\033[Kiteration {}, {:.0f} s", FormatCount(cursor.iteration), since_start_.seconds());
    since_shown_ = {};
    is_shown_ = true;
  }

 private:
  // Under Node, isatty is always true.
  static bool IsTerminal() {
    struct stat status{};
    return fstat(fileno(stderr), &status) == 0 && S_ISCHR(status.st_mode);
  }

  bool is_terminal_ = IsTerminal();
  bool is_shown_ = false;
  Stopwatch since_start_;
  Stopwatch since_shown_;
};

SavedExperiment Open(const std::string& path) {
  const std::string bytes = ReadFile(path);
  try {
    return ReadSaved(bytes);
  } catch (const InputError& error) {
    throw InputError("cannot open {}: {}", path, error.what());
  }
}

// Before the work, so that it is not lost to a slip in a path.
void CheckOutputs(const RunRequest& request, const Recipe& recipe, const Model& model) {
  const bool has_marginals =
      ModelAs<GridMrf>(model) != nullptr && FindSolver(recipe.solver, FindProblem(recipe.problem)).gives_marginals;
  if (!request.marginals.empty() && !has_marginals)
    throw InputError("--marginals is for grids solved by gibbs, mean-field or sum-product");
  if (!request.out.empty()) CheckLabellingFormat(Extension(request.out), model);
  for (const std::string& path : {request.out, request.trace, request.save, request.marginals}) {
    const auto folder = std::filesystem::path(path).parent_path();
    if (!folder.empty() && !std::filesystem::is_directory(folder)) {
      throw InputError("cannot write {}: there is no folder {}", path, folder.string());
    }
  }
}

void PrintSummary(const Snapshot& snapshot) {
  const auto row = [](std::string_view name, const std::string& value) { fmt::print("{:<19} {}\n", name, value); };
  const auto exact = [](double value) { return FormatNumber(value, 10); };
  const Energy& energy = snapshot.now.energy;
  const Answer& answer = snapshot.answer;
  for (const std::string& note : snapshot.problem->notes) row("note", note);
  row("solver", snapshot.solver->name + (snapshot.method.empty() ? "" : ": " + snapshot.method));
  row("energy", fmt::format("{} = likelihood {} + prior {}", exact(energy.total()), exact(energy.likelihood),
                            exact(energy.prior)));
  if (answer.lower_bound) row("lower bound", exact(*answer.lower_bound));
  if (answer.mean_energy) row("mean energy", exact(*answer.mean_energy));
  if (answer.log_z) row("ln Z", exact(*answer.log_z));
  if (const auto* graph = ModelAs<FactorGraph>(snapshot.problem->model)) {
    for (int variable = 0; variable < graph->size(); ++variable) {
      std::string line = fmt::format("label {}", answer.labels[variable]);
      if (!answer.marginals.empty())
        line += fmt::format(", marginal {:.6f}", fmt::join(answer.marginals[variable], " "));
      if (!answer.indicators.empty()) line += fmt::format(", relaxed {}", fmt::join(answer.indicators[variable], " "));
      row(graph->variables[variable].name, line);
    }
  }
  for (const Score& score : snapshot.scores) row(score.label, score.Text());
  row("stopped", fmt::format("{} ({} iterations, {:.3f} s)", snapshot.stop_reason, snapshot.cursor.iteration,
                             snapshot.now.seconds));
}

}  // namespace

int RunCommand(const RunRequest& request) {
  const std::optional<SavedExperiment> saved = request.open.empty() ? std::nullopt : std::optional(Open(request.open));
  Experiment experiment(saved ? saved->recipe : request.recipe,
                        {.pool = std::make_shared<ThreadPool>(request.threads),
                         .tracing = request.trace.empty() ? Tracing::kNone : Tracing::kEveryIteration});
  const Model& model = experiment.problem().model;
  CheckOutputs(request, experiment.recipe(), model);
  for (const std::string& path : request.exports) WriteFile(path, ExportModel(Extension(path), model));
  {
    ProgressLine progress;
    experiment.Run({request.stop_energy, saved ? saved->step : Goal().step},
                   [&](const Cursor& cursor) { progress.Show(cursor); });
  }

  Snapshot snapshot = experiment.Snap();
  if (snapshot.stop_reason.empty()) snapshot.stop_reason = "saved-step";
  if (!request.out.empty())
    WriteFile(request.out, WriteLabelling(Extension(request.out), model, snapshot.answer.labels));
  const Marginals marginals =
      request.json || !request.marginals.empty() ? experiment.solver().marginals() : Marginals{};
  if (!request.marginals.empty()) {
    if (marginals.empty()) throw InputError("the run ended before it had any marginals; give it more iterations");
    std::vector<int64_t> shape = LabellingShape(model);
    shape.push_back(LabelCount(model, 0));
    WriteFile(request.marginals, WriteNpy(shape, marginals));
  }
  if (!request.trace.empty()) WriteFile(request.trace, TraceCsv(snapshot.trace));
  if (!request.save.empty()) WriteFile(request.save, WriteSaved({snapshot.recipe, snapshot.cursor.step}));
  request.json ? fmt::println("{}", DescribeResult(snapshot, marginals)) : PrintSummary(snapshot);
  return 0;
}

}  // namespace mrf
