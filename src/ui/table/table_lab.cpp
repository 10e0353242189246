// The lab for small models: build one, see every state, and run solvers beside the exact answer.

#include <utility>

#include "ui/controls.h"
#include "ui/lab.h"
#include "ui/model_card_panel.h"
#include "ui/setup_panel.h"
#include "ui/step_panel.h"
#include "ui/table/analysis_tabs.h"
#include "ui/table/answer_panel.h"
#include "ui/table/editor.h"
#include "ui/table/graph_layout.h"
#include "ui/table/joint_view.h"
#include "ui/transport.h"

namespace mrf {
namespace {

enum class Tab { kStates, kBayes, kRun, kTemperature, kPolynomial, kIndependence, kCard, kSize, kProgram };

const std::vector<Choice>& Tabs() {
  static const std::vector<Choice> kTabs{{"States", "Each state's energy and probability."},
                                         {"Bayes", "Prior × likelihood → posterior, beside U + L → E."},
                                         {"Run", "A plot of the solver's progress."},
                                         {"Temperature", "Probability against temperature."},
                                         {"Polynomial", "A binary energy as a polynomial."},
                                         {"Independence", "Are A and B independent, given C?"},
                                         {"Card", "What kind of model this is, and which solvers are exact on it."},
                                         {"Size", "How much smaller an MRF is than the full table."},
                                         {"Program", "The MAP problem as an integer program."}};
  return kTabs;
}

class TableLab final : public Lab {
 public:
  TableLab(Runner& runner, Transport& transport)
      : Lab(runner, {.problem = "table", .solver = "exact"}), transport_(transport) {}

  void DrawSetup(Ui& ui) override {
    Refresh();
    InputSection(ui, session);
    editor_.DrawSaveMenu(ui);
    editor_.DrawTools(ui);
    ModelSection(ui, session);
    FormLabel(ui, "Tables", "How the entries are written.");
    const auto picked = Segments(ui, "Tables",
                                 {{"energies", "Energies add up, and lower is better."},
                                  {"potentials", "Potentials, exp(−energy), multiply, and higher is better."}},
                                 view_.shows_potentials ? 1 : 0);
    if (picked) view_.shows_potentials = *picked == 1;
    SolverSection(ui, session);
  }

  void DrawStage(Ui& ui, ImVec2 size) override {
    constexpr float kTransportHeight = 52;
    constexpr float kStackedHeight = 280;
    Refresh();
    const auto snapshot = session.snapshot();
    const float room = size.y - kTransportHeight - kGap;
    const float top = ImTrunc(0.47F * room);
    const float left = ImTrunc(0.47F * size.x);
    Panel(
        ui, "graph", is_graph_enlarged_ ? ImVec2(size.x, room) : ImVec2(left, top), [&] { DrawGraph(ui, *snapshot); },
        is_graph_enlarged_ ? 2 * kStackedHeight : kStackedHeight);
    if (!is_graph_enlarged_) {
      if (!ui.is_stacked) ImGui::SameLine();
      const bool is_long = GraphOf(*snapshot).factors.size() > 4 || snapshot->facts->card.parameters > 40;
      Panel(
          ui, "tables", {size.x - left - kGap, top},
          [&] {
            Heading(ui,
                    view_.shows_potentials ? "Potentials: click one to change it" : "Energies: click one to change it");
            if (const auto edit = FactorTables(ui, GraphOf(*snapshot), view_, ShownState(*snapshot)))
              editor_.Apply(*edit);
          },
          is_long ? kStackedHeight : 0);
      Panel(ui, "tabs", {size.x, room - top - kGap}, [&] { DrawTabs(ui, *snapshot); });
    }
    Panel(ui, "run", {size.x, kTransportHeight}, [&] { transport_.Draw(ui, session); });
  }

  void DrawDetails(Ui& ui) override {
    const auto snapshot = session.snapshot();
    const bool compares = !IsExact(*snapshot);
    if (compares) StepSection(ui, session);
    if (!compares) StateSum(ui, *snapshot, ShownState(*snapshot), view_.shows_potentials);
    Answers(ui, *snapshot, compares);
    if (compares) StateSum(ui, *snapshot, ShownState(*snapshot), view_.shows_potentials);
    if (!compares) StepSection(ui, session);
  }

  bool Press(const std::string& key) override { return editor_.Press(key) || transport_.Press(session, key); }

 private:
  static bool IsExact(const Snapshot& snapshot) {
    return snapshot.solver->name == "exact" || snapshot.method == "exact";
  }

  // Drops what belonged to another model, or to an earlier step.
  void Refresh() {
    const auto& snapshot = session.snapshot();
    if (!snapshot) return;
    if (std::exchange(step_, snapshot->cursor.step) != snapshot->cursor.step && !IsExact(*snapshot))
      view_.selected_state.reset();
    if (std::exchange(facts_, snapshot->facts) == snapshot->facts) return;
    const FactorGraph& graph = GraphOf(*snapshot);
    analysis_ = {};
    const InputPointer model = snapshot->recipe.inputs.at("model");
    if (std::exchange(model_, model) != model) view_.places = LayOut(graph);
    if (std::exchange(states_, graph.StateCount()) != graph.StateCount()) view_.selected_state.reset();
    if (!model->is_edited()) view_.selection.clear();
  }

  // The row that was clicked; else the solver's state; else the MAP state.
  Labelling ShownState(const Snapshot& snapshot) const {
    if (view_.selected_state) return GraphOf(snapshot).State(*view_.selected_state);
    return IsExact(snapshot) ? snapshot.facts->exact->labels : snapshot.shown_labels();
  }

  void DrawGraph(Ui& ui, const Snapshot& snapshot) {
    const ImVec2 corner = ImGui::GetCursorPos() + ImVec2(ImGui::GetContentRegionAvail().x - kSmallButtonSize, -4);
    const char* hint = view_.is_editing ? "Graph: click to select" : "Graph: click to observe";
    if (snapshot.diagram.messages_are_clickable) hint = "Graph: click an arrow to send";
    Heading(ui, snapshot.diagram.has_terminals ? "The s–t graph: flow / capacity" : hint);
    editor_.Apply(GraphCanvas(ui, snapshot, ShownState(snapshot), view_));
    view_.path.clear();
    ImGui::SetCursorPos(corner);
    is_graph_enlarged_ ^= EnlargeButton(ui, "graph", is_graph_enlarged_);
  }

  void DrawTabs(Ui& ui, const Snapshot& snapshot) {
    if (const auto picked = Choose(ui, "View", "Ways to look at the model.", Tabs(), static_cast<int>(tab_)))
      tab_ = static_cast<Tab>(*picked);
    ImGui::PushID(static_cast<int>(tab_));
    ImGui::BeginChild("tab", {0, 0},
                      ui.is_stacked ? ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_AlwaysAutoResize : 0);
    DrawTab(ui, snapshot);
    ScrollByTouch();
    ImGui::EndChild();
    ImGui::PopID();
  }

  void DrawTab(Ui& ui, const Snapshot& snapshot) {
    switch (tab_) {
      case Tab::kStates:
      case Tab::kBayes:
        return JointRows(ui, snapshot, ShownState(snapshot), tab_ == Tab::kBayes, view_);
      case Tab::kRun:
        return RunPlot(ui, snapshot);
      case Tab::kTemperature:
        return AnalysisTabs::Temperature(ui, snapshot);
      case Tab::kPolynomial:
        return analysis_.Polynomial(ui, snapshot);
      case Tab::kIndependence:
        return analysis_.Independence(ui, snapshot, view_);
      case Tab::kCard:
        return CardLines(ui, snapshot.facts->card);
      case Tab::kSize:
        return compactness_.Draw(ui, snapshot.facts->card);
      case Tab::kProgram:
        return analysis_.Program(ui, snapshot);
    }
  }

  Transport& transport_;
  TableView view_;
  Editor editor_{session, view_};
  Tab tab_ = Tab::kStates;
  bool is_graph_enlarged_ = false;
  AnalysisTabs analysis_;
  Compactness compactness_;

  // What the view was last made for.
  std::shared_ptr<const ModelFacts> facts_;
  InputPointer model_;
  double states_ = 0;
  int64_t step_ = 0;
};

}  // namespace

std::unique_ptr<Lab> MakeTableLab(Runner& runner, Transport& transport) {
  return std::make_unique<TableLab>(runner, transport);
}

}  // namespace mrf
