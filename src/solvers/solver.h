// A solver is copyable state and a cursor. Advancing by a and then b steps equals advancing by a + b, bit for bit, at
// any thread count and in every build.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/image.h"
#include "base/stopwatch.h"
#include "base/thread_pool.h"
#include "model/model.h"
#include "solvers/diagram.h"
#include "solvers/explanation.h"

namespace mrf {

enum class Unit { kStep, kSweep, kIteration };

struct Sweep {
  std::string name;
  int64_t steps = 0;
};

// Counts of what is complete.
struct Cursor {
  int64_t step = 0;
  int64_t sweeps = 0;
  int iteration = 0;
  int sweep = 0;       // within the iteration
  int64_t offset = 0;  // steps within the sweep

  bool between_iterations() const { return sweep == 0 && offset == 0; }
  bool operator==(const Cursor&) const = default;
};

// A measurement at every pixel, such as its uncertainty.
struct Map {
  std::string name;
  std::string legend;
  std::shared_ptr<const Plane> values;
  float high = 1;         // values run from 0 to this
  bool is_label = false;  // so it takes the estimate's colours
};

struct Answer {
  Labelling labels;
  std::optional<Energy> energy;  // of the labels, if the solver has already evaluated it
  // Where the solver stands now, if it returns a better labelling that it saw earlier.
  std::optional<Labelling> current;
  std::string stage;  // a few words on what the labels show, if there is something to say
  std::optional<double> lower_bound;
  std::optional<double> log_z;
  std::optional<double> mean_energy;
  std::optional<double> residual;               // the largest change of a message or belief in the last iteration
  std::vector<std::vector<double>> marginals;   // of a table model
  std::vector<std::vector<double>> indicators;  // the optimum of its linear relaxation
};

// Of a grid: [pixel][label].
using Marginals = std::vector<float>;

struct SolverContext {
  std::shared_ptr<ThreadPool> pool;
  uint64_t seed = 0;
};

class Solver {
 public:
  virtual ~Solver() = default;
  Solver& operator=(const Solver&) = delete;

  // Stops early if the solver finishes. A solver whose single steps can be long also gives way after `seconds`: its
  // cursor and answer then stay before the step, and the next call goes on with the work.
  void Advance(int64_t steps, double seconds = kInfinity);
  // To the end of the present step, sweep or iteration. 0 once finished.
  int64_t StepsLeft(Unit unit) const;

  const Cursor& cursor() const { return cursor_; }
  // The sweeps of the present iteration.
  const std::vector<Sweep>& sweeps() const { return sweeps_; }
  // Empty while there is more to do.
  const std::string& stop_reason() const { return stop_reason_; }
  // What `auto` has chosen.
  const std::string& method() const { return method_; }
  void set_method(std::string method) { method_ = std::move(method); }
  bool finished() const { return !stop_reason_.empty(); }

  virtual Answer answer() const = 0;
  // Empty if the solver has none, or none yet.
  virtual Marginals marginals() const { return {}; }
  // Further views of a grid, which only the page asks for.
  virtual std::vector<Map> Maps() const { return {}; }
  // The arithmetic of the next step. Only for a solver that has not finished.
  virtual Explanation Explain(const Probe& probe) const = 0;
  // What there is to say once it has.
  virtual Explanation Conclude(const Probe& /*probe*/) const { return {}; }
  virtual Diagram Draw() const { return {}; }
  // What the solver knows about one pixel of a grid.
  virtual Explanation Inspect(Pixel /*pixel*/) const { return {}; }
  // Which step of the present sweep belongs to a pixel, if one does.
  virtual std::optional<int64_t> StepOf(Pixel /*pixel*/) const { return std::nullopt; }
  virtual std::unique_ptr<Solver> Clone() const = 0;
  // The whole working state, including what clones share.
  virtual size_t bytes() const = 0;

 protected:
  Solver(SolverContext context, int iteration_limit);
  Solver(const Solver&) = default;

  // Takes steps [begin, end) of the sweep at the cursor. Returns the step that it reached: `end`, unless out_of_time().
  virtual int64_t Run(int64_t begin, int64_t end) = 0;
  // Called when the cursor has moved on to the next iteration.
  virtual void EndIteration() {}

  // Sets the sweeps of the iterations to come, each of at least one step. With none, there is nothing to solve.
  void Plan(std::vector<Sweep> sweeps);
  void Finish(std::string reason) { stop_reason_ = std::move(reason); }

  double seconds_left() const { return seconds_allowed_ - advancing_.seconds(); }
  bool out_of_time() const { return seconds_left() < 0; }
  const SolverContext& context() const { return context_; }
  ThreadPool& pool() const { return *context_.pool; }

 private:
  SolverContext context_;
  int iteration_limit_;
  Cursor cursor_;
  std::vector<Sweep> sweeps_;
  std::string stop_reason_;
  std::string method_;
  Stopwatch advancing_;
  double seconds_allowed_ = kInfinity;
};

}  // namespace mrf
