// What is true of a model whichever solver runs. It is worked out once, for the page.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "model/joint_table.h"
#include "model/model_card.h"
#include "solvers/solver.h"

namespace mrf {

struct ModelFacts {
  // Throws InputError if a table model has no possible state.
  ModelFacts(const Model& model, const std::shared_ptr<ThreadPool>& pool);

  std::map<std::string, std::string> objections;  // by solver; empty where there is none
  ModelCard card;
  std::optional<Answer> exact;      // for a table model that is narrow enough
  std::optional<JointTable> joint;  // for a table model that is small enough
};

}  // namespace mrf
