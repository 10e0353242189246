// An experiment at one step, with all that a front end shows. It never changes, so any thread may read it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "experiment/model_facts.h"
#include "experiment/recipe.h"
#include "solvers/solver_type.h"

namespace mrf {

struct TracePoint {
  int64_t step = 0;
  double iteration = 0;
  double seconds = 0;
  Energy energy;          // of the labelling that the solver would return
  Energy current_energy;  // of the one that it stands on
  std::optional<double> lower_bound;
  std::optional<double> residual;
  std::vector<double> beliefs;  // in a table model, the first few variables' marginals of their last label
};

struct Snapshot {
  Recipe recipe;  // resolved
  std::shared_ptr<const Problem> problem;
  const SolverType* solver = nullptr;

  Cursor cursor;
  std::vector<Sweep> sweeps;
  std::string stop_reason;
  std::string method;
  size_t state_bytes = 0;

  Answer answer;
  TracePoint now;
  std::vector<Score> scores;
  std::vector<TracePoint> trace;
  Explanation next_step;  // or, once the solver has finished, its conclusion
  Explanation pixel;
  std::optional<int64_t> step_of_pixel;  // within the present sweep
  std::vector<Map> maps;
  Diagram diagram;
  std::shared_ptr<const ModelFacts> facts;

  const Labelling& shown_labels() const { return answer.current ? *answer.current : answer.labels; }
};

// The object that `mrf run --json` prints and the JavaScript API returns. A large grid's marginals are left out.
std::string DescribeResult(const Snapshot& snapshot, const Marginals& grid_marginals);
std::string DescribeExplanation(const Explanation& explanation);
std::string TraceCsv(const std::vector<TracePoint>& trace);

}  // namespace mrf
