#include "experiment/model_facts.h"

#include "experiment/catalogue.h"

namespace mrf {

ModelFacts::ModelFacts(const Model& model, const std::shared_ptr<ThreadPool>& pool) : card(DescribeModel(model)) {
  for (const SolverType* type : SolversFor(static_cast<ModelKind>(model.index()))) {
    objections[type->name] = Objection(*type, model);
    if (type->name != "exact" || !objections[type->name].empty()) continue;
    const auto solver = type->create(model, ResolveSettings(type->options, {}, type->name), {pool});
    solver->Advance(solver->StepsLeft(Unit::kIteration));
    exact = solver->answer();
  }
  std::erase_if(card.exact_solvers, [&](const std::string& name) { return !objections.at(name).empty(); });
  const auto* graph = ModelAs<FactorGraph>(model);
  if (graph != nullptr && graph->StateCount() <= kMaxJointStates) joint.emplace(*graph);
}

}  // namespace mrf
