// Every problem and solver, and which go together.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "problems/problem.h"
#include "solvers/solver_type.h"

namespace mrf {

const std::vector<ProblemType>& Problems();
// One name may have a solver for each kind of model.
const std::vector<SolverType>& Solvers();
std::vector<const SolverType*> SolversFor(ModelKind kind);

// These throw InputError with the names that there are.
const ProblemType& FindProblem(std::string_view name);
const Preset& FindPreset(const ProblemType& problem, std::string_view name);
const SolverType& FindSolver(std::string_view name, const ProblemType& problem);

// Why the solver cannot take the model, and what to use instead; empty if it can.
std::string Objection(const SolverType& solver, const Model& model);

// The whole catalogue as JSON text.
std::string DescribeCatalogue();

}  // namespace mrf
