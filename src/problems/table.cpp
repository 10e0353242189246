// A model given as tables of energies or potentials.

#include "base/error.h"
#include "problems/problem.h"

namespace mrf {
namespace {

struct TableOptions {
  double temperature = 1;
};

Problem Build(const TableOptions& options, const ProblemContext& context) {
  FactorGraph graph = *context.Input<FactorGraph>("model");
  graph.temperature = options.temperature;
  if (const auto evidence = context.Input<std::vector<Observation>>("evidence")) graph.evidence = *evidence;
  for (const auto& [variable, label] : graph.evidence) {
    if (variable >= graph.size()) {
      throw InputError("the evidence names variable {}, but the model's are 0 to {}", variable, graph.size() - 1);
    }
    if (label >= graph.Labels(variable)) {
      throw InputError("the evidence gives variable {} label {}, but its labels are 0 to {}", variable, label,
                       graph.Labels(variable) - 1);
    }
  }
  return {.model = std::make_shared<const FactorGraph>(std::move(graph))};
}

}  // namespace

ProblemType TableProblem() {
  return DefineProblem({.name = "table",
                        .title = "Table",
                        .summary = "A small model, with every state's energy and probability.",
                        .model_kind = ModelKind::kGraph,
                        .inputs = {{"model", "Model", "A UAI or JSON model.", InputKind::kGraph},
                                   {"evidence",
                                    "Evidence",
                                    "Observed variables, as a UAI .evid file.",
                                    InputKind::kEvidence,
                                    false,
                                    {"evid"}}},
                        .presets = {{"two-pixels", "Two pixels", {{"model", "two-pixels.json"}}}}},
                       OptionTable<TableOptions>().Add(&TableOptions::temperature, TemperatureOption(Placement::kMain)),
                       Build);
}

}  // namespace mrf
