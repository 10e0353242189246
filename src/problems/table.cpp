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
  if (const auto evidence = context.Input<std::vector<Observation>>("evidence")) {
    // It replaces what the model itself says of the same variables.
    std::erase_if(graph.evidence, [&](const Observation& seen) {
      return std::ranges::count(*evidence, seen.variable, &Observation::variable) > 0;
    });
    graph.evidence.insert(graph.evidence.end(), evidence->begin(), evidence->end());
  }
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

std::vector<Preset> Presets() {
  std::vector<Preset> presets{{"two-pixels", "Two pixels"},
                              {"misconception", "Misconception"},
                              {"three-node-chain", "Three-node chain"},
                              {"map-vs-marginals", "MAP or marginals"},
                              {"four-cycle", "Four-cycle"},
                              {"chain", "Chain"},
                              {"tree", "Tree"},
                              {"frustrated-cycle", "Frustrated cycle"},
                              {"image", "3×3 image"},
                              {"parity-check", "Parity-check code"},
                              {"small-labelling", "Small labelling"},
                              {"ising", "Ising, 5×5 periodic", {}, {{"temperature", 2.5}}}};
  for (Preset& preset : presets) preset.assets["model"] = preset.name + ".json";
  return presets;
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
                        .presets = Presets()},
                       OptionTable<TableOptions>().Add(&TableOptions::temperature, TemperatureOption(Placement::kMain)),
                       Build);
}

}  // namespace mrf
