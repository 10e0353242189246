// MAP inference as an integer program (model/linear_program.h), solved by HiGHS. The first step drops the demand that
// indicators be whole. Its optimum is a lower bound; if it is whole anyway, it is the MAP state.

#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "model/linear_program.h"
#include "solvers/graphs/highs.h"
#include "solvers/graphs/reduced_graph.h"
#include "solvers/solver_type.h"

namespace mrf {
namespace {

struct IlpOptions {
  int iterations = 1;
  bool relaxation = false;
};

class Ilp final : public Solver {
 public:
  Ilp(const GraphPointer& model, const IlpOptions& options, const SolverContext& context)
      : Solver(context, options.iterations), model_(model), answer_{.labels = ReducedGraph(model).Evidence()} {
    std::vector<Sweep> sweeps{{"relaxation", 1}};
    if (!options.relaxation) sweeps.push_back({"integer program", 1});
    Plan(std::move(sweeps));
  }

  Answer answer() const override { return answer_; }

  Explanation Explain(const Probe& probe) const override {
    if (cursor().sweep == 0) {
      return {.title = "Solve the relaxation",
              .summary = "Indicators may be any numbers from 0 to 1, which makes it a linear program.",
              .lines = {{"indicators", FormatCount(std::ssize(Split(Names(), " ")))}}};
    }
    Explanation explanation = Conclude(probe);
    explanation.summary += " The next step demands whole numbers.";
    return explanation;
  }

  Explanation Conclude(const Probe& /*probe*/) const override {
    constexpr size_t kMostShown = 8;
    if (relaxed_.empty()) return {};
    Explanation explanation{
        .title = IsFractional() ? "The relaxation is fractional" : "The relaxation is whole",
        .summary = IsFractional() ? "No labelling has its indicators, so its energy is only a lower bound."
                                  : "So its optimum is the MAP state.",
        .lines = {{.name = "relaxed optimum", .text = FormatNumber(relaxed_energy_, 6), .is_result = true}}};
    for (size_t variable = 0; variable < std::min(relaxed_.size(), kMostShown); ++variable) {
      explanation.lines.push_back(
          {.name = model_->variables[variable].name, .values = relaxed_[variable], .is_probability = true});
    }
    return explanation;
  }
  std::unique_ptr<Solver> Clone() const override { return std::make_unique<Ilp>(*this); }
  size_t bytes() const override { return sizeof(*this) + answer_.labels.size() * 100; }

 private:
  bool IsFractional() const {
    return std::ranges::any_of(relaxed_, [](const Costs& indicators) { return std::ranges::max(indicators) < 1; });
  }

  std::string Names() const {
    std::string names;
    for (int variable = 0; variable < model_->size(); ++variable) {
      for (int label = 0; label < model_->Labels(variable); ++label) names += IndicatorName(variable, label) + " ";
    }
    return names;
  }

  int64_t Run(int64_t begin, int64_t end) override {
    const bool integer = cursor().sweep == 1;
    if (integer && !IsFractional()) {
      answer_.indicators.clear();
      return end;
    }
    const LinearProgram program = WriteProgram(*model_, {.integer = integer, .normalised = true});
    const std::string names = Names();
    std::vector<double> results(Split(names, " ").size() + 1);
    const HighsStatus status = mrf_solve_program(program.text.c_str(), names.c_str(), results.data());
    if (status == HighsStatus::kPending) {
      return begin;
    }
    if (status == HighsStatus::kInfeasible) throw NoStateIsPossible();
    if (status == HighsStatus::kFailed) throw InputError("HiGHS could not be loaded, or could not solve the program");

    std::vector<Costs> indicators;
    auto next = results.begin();
    for (int variable = 0; variable < model_->size(); ++variable) {
      Costs& own = indicators.emplace_back(next, next + model_->Labels(variable));
      next += model_->Labels(variable);
      for (double& value : own) value = std::abs(std::round(value * 1e6)) / 1e6;  // the solver's tolerance
      answer_.labels[variable] = static_cast<Label>(std::ranges::max_element(own) - own.begin());
    }
    if (!integer) {
      relaxed_ = indicators;
      relaxed_energy_ = program.offset + program.scale * results.back();
    }
    const double energy = model_->Evaluate(answer_.labels).total();
    answer_.lower_bound = integer || !IsFractional() ? energy : std::min(relaxed_energy_, energy);
    answer_.indicators = integer ? std::vector<Costs>{} : indicators;
    return end;
  }
  void EndIteration() override { Finish(sweeps().size() == 2 || !IsFractional() ? "exact" : "fractional"); }

  GraphPointer model_;
  Answer answer_;
  std::vector<Costs> relaxed_;
  double relaxed_energy_ = 0;
};

}  // namespace

SolverType GraphIntegerProgram() {
  return DefineSolver<FactorGraph>(
      {.name = "ilp",
       .title = "Integer program",
       .summary = "Writes the MAP problem as an integer program, and has HiGHS solve it and its relaxation.",
       .step_name = "program"},
      OptionTable<IlpOptions>()
          .Add(&IlpOptions::iterations, SingleIterationOption())
          .Add(&IlpOptions::relaxation,
               {.key = "relaxation", .label = "Relax only", .help = "Stop after the linear relaxation."}),
      kConstruct<Ilp>);
}

}  // namespace mrf
