// What cut, expansion and swap share: a cycle of moves, each found by a minimum cut that can be interrupted.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "solvers/cuts/move.h"
#include "solvers/solver.h"

namespace mrf {

class MoveSolver : public Solver {
 public:
  Answer answer() const override;
  std::vector<Map> Maps() const override;
  Explanation Explain(const Probe& probe) const override;
  Explanation Inspect(Pixel pixel) const override { return ExplainLocalEnergy(*model_, labels_, pixel); }
  size_t bytes() const override;

 protected:
  // A cycle is one sweep, named `cycle.name`.
  MoveSolver(GridPointer model, Labelling start, const Sweep& cycle, int iterations, const SolverContext& context);
  MoveSolver(const MoveSolver& other);

  virtual Move MoveAt(int64_t step) const = 0;
  // A few words, such as "expand 5".
  virtual std::string Name(const Move& move) const = 0;
  // A sentence on the choice that the move gives the pixels.
  virtual std::string Summary(const Move& move) const = 0;
  // Whether the result of a move is the optimum, and so needs no comparing with the labels before it.
  virtual bool is_exact() const { return false; }

  const GridMrf& model() const { return *model_; }

 private:
  int64_t Run(int64_t begin, int64_t end) override;
  void EndIteration() override;

  // Returns false if it ran out of time.
  bool Take(const Move& move);
  int CountChanged() const;
  std::vector<Line> ExplainOffer(const Move& move, Pixel pixel) const;

  GridPointer model_;
  Labelling labels_;
  Labelling previous_;  // before the last move; empty if that changed nothing
  std::optional<Move> last_move_;
  double last_saving_ = 0;
  int64_t idle_moves_ = 0;  // since the last change
  // Scratch memory, which holds state only while a move is in progress.
  std::unique_ptr<MoveSearch> search_;
  bool in_progress_ = false;
};

}  // namespace mrf
