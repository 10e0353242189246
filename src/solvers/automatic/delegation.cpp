#include "solvers/automatic/stage.h"

namespace mrf {
namespace {

class Delegation final : public Stage {
 public:
  Delegation(std::string name, GridPointer model, std::unique_ptr<Solver> solver)
      : name_(std::move(name)), model_(std::move(model)), solver_(std::move(solver)) {}

  std::string name() const override { return name_; }
  std::vector<Sweep> Sweeps() const override { return solver_->sweeps(); }

  bool Step(int /*sweep*/, BestLabelling& best, ThreadPool& pool, double seconds) override {
    const int64_t before = solver_->cursor().step;
    solver_->Advance(1, seconds);
    if (solver_->cursor().step == before && !solver_->finished()) return false;
    Answer answer = solver_->answer();
    if (answer.labels != best.labels) best.Offer(*model_, std::move(answer.labels), pool);
    if (answer.lower_bound) best.OfferBound(*answer.lower_bound);
    return true;
  }

  bool EndIteration(BestLabelling& /*best*/, ThreadPool& /*pool*/) override { return !solver_->finished(); }
  Explanation Explain(int /*sweep*/) const override { return solver_->Explain({}); }
  std::unique_ptr<Stage> Clone() const override { return MakeDelegation(name_, model_, solver_->Clone()); }
  size_t bytes() const override { return solver_->bytes(); }

 private:
  std::string name_;
  GridPointer model_;
  std::unique_ptr<Solver> solver_;
};

}  // namespace

std::unique_ptr<Stage> MakeDelegation(std::string name, GridPointer model, std::unique_ptr<Solver> solver) {
  return std::make_unique<Delegation>(std::move(name), std::move(model), std::move(solver));
}

}  // namespace mrf
