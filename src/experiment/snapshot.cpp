#include "experiment/snapshot.h"

#include "base/limits.h"
#include "formats/json.h"

namespace mrf {

std::string DescribeResult(const Snapshot& snapshot, const Marginals& grid_marginals) {
  const Answer& answer = snapshot.answer;
  Json json{{"solver", snapshot.solver->name},
            {"energy", NumberToJson(snapshot.now.energy.total())},
            {"likelihood", NumberToJson(snapshot.now.energy.likelihood)},
            {"prior", NumberToJson(snapshot.now.energy.prior)},
            {"lower_bound", answer.lower_bound ? NumberToJson(*answer.lower_bound) : Json()},
            {"iterations", snapshot.cursor.iteration},
            {"steps", snapshot.cursor.step},
            {"stop", snapshot.stop_reason.empty() ? Json() : Json(snapshot.stop_reason)},
            {"seconds", snapshot.now.seconds},
            {"state_bytes", snapshot.state_bytes}};
  if (ModelAs<FactorGraph>(snapshot.problem->model) != nullptr) json["labels"] = answer.labels;
  if (!snapshot.method.empty()) json["method"] = snapshot.method;
  if (!answer.indicators.empty()) json["indicators"] = answer.indicators;
  if (answer.log_z) json["log_z"] = NumberToJson(*answer.log_z);
  if (!answer.marginals.empty()) json["marginals"] = answer.marginals;
  if (!grid_marginals.empty() && grid_marginals.size() <= kMaxPrintedMarginals) {
    const int labels = LabelCount(snapshot.problem->model, 0);
    for (auto first = grid_marginals.begin(); first != grid_marginals.end(); first += labels) {
      json["marginals"].push_back(std::vector(first, first + labels));
    }
  }
  if (answer.mean_energy) json["mean_energy"] = NumberToJson(*answer.mean_energy);
  for (const Score& score : snapshot.scores) json[score.key] = NumberToJson(score.value);
  json["notes"] = snapshot.problem->notes;
  return Dump(json);
}

std::string DescribeExplanation(const Explanation& explanation) {
  Json lines = Json::array();
  for (const Line& line : explanation.lines) {
    Json values = Json::array();
    for (const double value : line.values) values.push_back(NumberToJson(value));
    lines.push_back({{"name", line.name}, {"text", line.text}, {"values", values}});
  }
  return Dump({{"title", explanation.title}, {"summary", explanation.summary}, {"lines", lines}});
}

std::string TraceCsv(const std::vector<TracePoint>& trace) {
  std::string text = "iteration,energy,likelihood,prior,lower_bound,current_energy,seconds\n";
  for (const TracePoint& point : trace) {
    text += fmt::format("{},{},{},{},{},{},{:.6f}\n", point.iteration, point.energy.total(), point.energy.likelihood,
                        point.energy.prior, point.lower_bound ? fmt::format("{}", *point.lower_bound) : "",
                        point.current_energy.total(), point.seconds);
  }
  return text;
}

}  // namespace mrf
