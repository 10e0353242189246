// The lab for small models: edit the tables, and watch every state's energy and probability.

#include <fmt/ranges.h>

#include "base/text.h"
#include "ui/controls.h"
#include "ui/lab.h"
#include "ui/setup_panel.h"
#include "ui/table/factor_tables.h"
#include "ui/table/joint_view.h"

namespace mrf {
namespace {

class TableLab final : public Lab {
 public:
  explicit TableLab(Runner& runner) : Lab(runner, {.problem = "table", .solver = "exact"}) {}

  void DrawSetup(Ui& ui) override {
    InputSection(ui, session);
    ModelSection(ui, session);
    Heading(ui, "Show");
    Switch(ui, "Tables", view_.shows_potentials,
           {{"energies", "Energies add up, and lower is better."},
            {"potentials", "Potentials, exp(−energy), multiply, and higher is better."}});
    Switch(ui, "States", view_.shows_bayes,
           {{"joint", "Each state's energy and probability."},
            {"Bayes", "Prior × likelihood → posterior, beside U + L → E."}});
  }

  void DrawStage(Ui& ui, ImVec2 size) override {
    const auto snapshot = session.snapshot();
    const FactorGraph& graph = *ModelAs<FactorGraph>(snapshot->problem->model);
    if (view_.selected_state >= std::ssize(snapshot->facts->joint->energies)) view_.selected_state.reset();
    const float tables_height = ImTrunc(graph.factors.size() <= 3 ? 150 : 0.45F * size.y);
    Panel(ui, "tables", {size.x, tables_height}, [&] {
      Heading(ui, view_.shows_potentials ? "Potentials: click a number to change it"
                                         : "Energies: click a number to change it");
      if (const auto edit = FactorTables(ui, graph, view_, SelectedState(*snapshot))) Apply(*edit);
    });
    Panel(ui, "states", {size.x, size.y - tables_height - kGap}, [&] {
      Heading(ui, "Every state: click a row to see its sum");
      JointRows(ui, graph, *snapshot->facts->joint, view_);
    });
  }

  void DrawDetails(Ui& ui) override {
    const Snapshot& snapshot = *session.snapshot();
    const FactorGraph& graph = *ModelAs<FactorGraph>(snapshot.problem->model);
    const JointTable& joint = *snapshot.facts->joint;
    DrawSum(ui, graph, joint, SelectedState(snapshot));
    Heading(ui, "All states");
    Readout(ui, "Z = ∑ exp(−E/T)", FormatExp(joint.log_z));
    Readout(ui, "ln Z", FormatNumber(joint.log_z, 7));
    Readout(ui, "MAP state", StateName(graph.State(joint.map_state)));
    Heading(ui, "Marginals");
    for (int variable = 0; variable < graph.size(); ++variable) {
      for (int label = 0; label < graph.Labels(variable); ++label) {
        const std::string name = fmt::format("P({} = {})", graph.variables[variable].name, label);
        const ImRect row = Reserve(0, 18);
        DrawText(ui, row, kAlignLeft, name, {ui.theme.muted, kSmallSize + 1});
        ProbabilityBar(ui, {row.Min + ImVec2(kLabelWidth, 0), row.Max}, joint.marginals[variable][label],
                       ui.theme.accent);
        ui.mirror.Add({.role = "status", .label = name, .value = FormatProbability(joint.marginals[variable][label])});
      }
    }
  }

 private:
  static void Switch(Ui& ui, const std::string& label, bool& second, const std::vector<Choice>& choices) {
    FormLabel(ui, label, "");
    if (const auto picked = Segments(ui, label, choices, second ? 1 : 0)) second = *picked == 1;
  }

  Labelling SelectedState(const Snapshot& snapshot) const {
    return ModelAs<FactorGraph>(snapshot.problem->model)
        ->State(view_.selected_state.value_or(snapshot.facts->joint->map_state));
  }

  void DrawSum(Ui& ui, const FactorGraph& graph, const JointTable& joint, const Labelling& state) const {
    const bool product = view_.shows_potentials;
    const auto format = [&](double energy) { return product ? FormatExp(-energy) : FormatNumber(energy); };
    Heading(ui, "State " + StateName(state));
    for (const Factor& factor : graph.factors) {
      const char* sign = &factor == graph.factors.data() ? "" : (product ? "× " : "+ ");
      Readout(ui, sign + FactorName(graph, factor, product), format(factor.energies[graph.Entry(factor, state)]),
              {ColourOf(ui, factor)});
    }
    const double energy = graph.Evaluate(state).total();
    Readout(ui, product ? "= exp(−E)" : "= E", format(energy), {.bold = true});
    Readout(ui, "exp(−E/T)", FormatExp(-energy / graph.temperature));
    Readout(ui, "÷ Z = P", FormatNumber(joint.Probability(view_.selected_state.value_or(joint.map_state))),
            {.bold = true});
  }

  // The table follows each keystroke that makes a number, and complains only when the typing is done.
  void Apply(const EntryEdit& edit) {
    const std::optional<double> number = ParseNumber(edit.event.text);
    const double energy = !number ? NAN : (view_.shows_potentials ? 0 - Log(*number) : *number);
    if (!(energy > -kInfinity)) {
      if (edit.event.kind != ControlEvent::Kind::kCommit) return;
      session.notice = {Quote(edit.event.text) + (view_.shows_potentials
                                                      ? " is not a potential. Type a number from 0 up, such as 0.5."
                                                      : " is not an energy. Type a number such as 2.5, or inf."),
                        true};
      return;
    }
    // The recipe may be ahead of the snapshot.
    FactorGraph graph = *std::get<GraphPointer>(session.recipe().inputs.at("model")->Decode(InputKind::kGraph));
    graph.factors.at(edit.factor).energies.at(edit.entry) = energy;
    session.EditInput("model", InputFile::FromGraph(graph));
  }

  TableView view_;
};

}  // namespace

std::unique_ptr<Lab> MakeTableLab(Runner& runner) { return std::make_unique<TableLab>(runner); }

}  // namespace mrf
