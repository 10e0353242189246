#include "base/text.h"
#include "cli/commands.h"
#include "formats/file.h"
#include "formats/json.h"
#include "formats/labelling.h"

namespace mrf {
namespace {

Json ScoreFile(const std::string& path, const Problem& problem, ThreadPool& pool) {
  const Labelling labels = ReadLabelling(ReadFile(path), problem.model);
  const Energy energy = Evaluate(problem.model, labels, pool);
  Json row{{"energy", NumberToJson(energy.total())},
           {"likelihood", NumberToJson(energy.likelihood)},
           {"prior", NumberToJson(energy.prior)}};
  if (!problem.score) return row;
  for (const Score& score : problem.score(labels)) row[score.key] = NumberToJson(score.value);
  return row;
}

}  // namespace

// One bad file does not stop the rest.
int ScoreCommand(const Recipe& recipe, const std::vector<std::string>& answers, bool json) {
  ThreadPool pool(0);
  const auto problem = BuildProblem(Resolve(recipe), pool);
  Json rows = Json::array();
  int status = 0;
  for (const std::string& path : answers) {
    Json row{{"file", path}};
    try {
      const Json figures = ScoreFile(path, *problem, pool);
      row.update(figures);
      std::string line = path;
      for (const auto& [key, value] : figures.items())
        line += fmt::format("  {} {}", key, FormatNumber(NumberFromJson(value), 10));
      if (!json) fmt::println("{}", line);
    } catch (const InputError& error) {
      row["error"] = error.what();
      PrintError(fmt::format("{}: {}", path, error.what()));
      status = kBadInput;
    }
    rows.push_back(row);
  }
  if (!json) return status;
  // One object, as from `run`: a single answer's figures are also at its top level.
  Json result = rows.size() == 1 ? rows[0] : Json::object();
  result["answers"] = rows;
  fmt::println("{}", Dump(result));
  return status;
}

}  // namespace mrf
