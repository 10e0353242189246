#include "experiment/model_facts.h"

#include "experiment/catalogue.h"

namespace mrf {

ModelFacts::ModelFacts(const Model& model, const std::shared_ptr<ThreadPool>& /*pool*/) {
  for (const SolverType* solver : SolversFor(static_cast<ModelKind>(model.index())))
    objections[solver->name] = Objection(*solver, model);
  const auto* graph = ModelAs<FactorGraph>(model);
  if (graph != nullptr && graph->StateCount() <= kMaxJointStates) joint.emplace(*graph);
}

}  // namespace mrf
