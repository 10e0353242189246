#include "ui/table/editor.h"

#include <fmt/ranges.h>

#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "formats/model_export.h"
#include "ui/controls.h"
#include "ui/table/graph_edits.h"

namespace mrf {

void Editor::DrawSaveMenu(Ui& ui) const {
  constexpr std::array kExtensions{".json", ".uai", ".evid", ".lp"};
  const std::string help = "Downloads the model.";
  FormLabel(ui, "Save", help);
  const auto picked = Menu(ui, "Save", help,
                           {{"Everything (.json)", "Names, places, exact energies and observations."},
                            {"Model (.uai)", "The format that other solvers read."},
                            {"Evidence (.evid)", "The observed variables, to go with a .uai file."},
                            {"Integer program (.lp)", "For HiGHS, Gurobi, CPLEX and others."}},
                           "Choose a format…");
  if (picked && session_.snapshot()) {
    ui.host.SaveFile(std::string("model") + kExtensions[*picked],
                     ExportModel(kExtensions[*picked], session_.snapshot()->problem->model));
  }
}

void Editor::DrawTools(Ui& ui) {
  Heading(ui, "Build");
  FormLabel(ui, "Click to", "What clicking a variable does.");
  const auto mode = Segments(ui, "Click to",
                             {{"observe", "A click fixes a variable to each label in turn, then frees it."},
                              {"select", "Select variables to rename, join or delete them."}},
                             view_.is_editing ? 1 : 0);
  if (mode) view_.is_editing = *mode == 1;
  if (!view_.is_editing) view_.selection.clear();

  if (Button(ui, {.label = "Add variable", .help = "Adds a binary variable, and selects it.", .text = "+ Variable"})) {
    Edit([&](FactorGraph& graph) {
      AddVariable(graph);
      view_.selection = {graph.size() - 1};
      view_.is_editing = true;
    });
  }
  const float width = ImTrunc((ImGui::GetContentRegionAvail().x - ImGui::GetItemRectSize().x) / 3) - 4;
  ImGui::SameLine(0, 4);
  if (Button(
          ui,
          {.label = "New", .help = "Starts a model from one variable. Undo brings this one back.", .width = width})) {
    Edit([&](FactorGraph& graph) {
      graph = {.variables = {{DefaultVariableName(0), 2, std::array{0.15F, 0.0F}}}};
      view_.selection = {0};
      view_.is_editing = true;
    });
  }
  ImGui::SameLine(0, 4);
  if (Button(ui, {.label = "Undo",
                  .help = "Takes back the last change to the model. Key: Ctrl+Z",
                  .width = width,
                  .enabled = session_.can_undo()}))
    Press("Control+z");
  ImGui::SameLine(0, 4);
  if (Button(ui,
             {.label = "Redo", .help = "Makes it again. Key: Ctrl+Y", .width = width, .enabled = session_.can_redo()}))
    Press("Control+y");
  if (view_.is_editing && session_.snapshot()) DrawSelection(ui);
}

void Editor::DrawSelection(Ui& ui) {
  const FactorGraph& shown = GraphOf(*session_.snapshot());
  const std::vector<int> selection = view_.selection;
  if (selection.empty())
    return Hint(ui, "Selection",
                "Select one variable to change it, two to join them by an edge, or more for a clique.");
  if (std::ranges::max(selection) >= shown.size()) return;
  if (selection.size() == 1) {
    const int variable = selection[0];
    const auto typed = [&](const std::string& label, const std::string& help, const std::string& text) {
      FormLabel(ui, label, help);
      const auto event = TextField(ui, {.label = label, .help = help, .text = text});
      return event && event->kind == ControlEvent::Kind::kCommit ? std::optional(event->text) : std::nullopt;
    };
    if (const auto name = typed("Name", "What the variable is called.", shown.variables[variable].name)) {
      Edit([&](FactorGraph& graph) { Rename(graph, variable, *name); });
    }
    const OptionSpec spec{
        .label = "Labels", .help = "How many values it can take.", .min = 1, .max = 256, .kind = OptionKind::kInteger};
    const auto text = typed(spec.label, spec.help, std::to_string(shown.Labels(variable)));
    if (const auto labels = text ? session_.Check(spec, *text) : std::nullopt) {
      Edit([&](FactorGraph& graph) { SetLabels(graph, variable, static_cast<int>(std::get<double>(*labels))); });
    }
  }
  const float width = ImTrunc(ImGui::GetContentRegionAvail().x / 2) - 2;
  const char* join = selection.size() == 1 ? "Add its table" : (selection.size() == 2 ? "Add edge" : "Add clique");
  if (Button(ui, {.label = join,
                  .help = "Adds a table over the selected variables, in the order of selection.",
                  .look = Look::kPrimary,
                  .width = width})) {
    Edit([&](FactorGraph& graph) { AddFactor(graph, selection); });
    view_.selection.clear();
  }
  ImGui::SameLine(0, 4);
  if (Button(
          ui,
          {.label = "Delete", .help = "Deletes the selected variables and their tables. Key: Delete", .width = width}))
    DeleteSelection();
}

void Editor::DeleteSelection() {
  Edit([&](FactorGraph& graph) { RemoveVariables(graph, std::exchange(view_.selection, {})); });
}

bool Editor::Press(const std::string& key) {
  if (key == "Control+z" || key == "Control+y" || key == "Control+Shift+z") {
    view_.selection.clear();
    key == "Control+z" ? session_.Undo() : session_.Redo();
    return true;
  }
  const bool deletes = (key == "Delete" || key == "Backspace") && !view_.selection.empty();
  if (deletes) DeleteSelection();
  return deletes;
}

void Editor::Apply(const CanvasEvents& events) {
  if (events.has_moved) {
    Edit([&](FactorGraph& graph) {
      for (int i = 0; i < std::min<int>(graph.size(), std::ssize(view_.places)); ++i)
        graph.variables[i].position = {view_.places[i].x, view_.places[i].y};
    });
  }
  if (events.clicked_message) SendMessage(*events.clicked_message);
  if (!events.clicked_variable) return;
  const int variable = *events.clicked_variable;
  if (!view_.is_editing) return Edit([&](FactorGraph& graph) { CycleObservation(graph, variable); });
  if (std::erase(view_.selection, variable) == 0) view_.selection.push_back(variable);
}

// The tables follow each keystroke that makes a number, and complain only when the typing is done.
void Editor::Apply(const TableEdit& edit) {
  Edit(
      [&](FactorGraph& graph) {
        if (edit.kind == TableEdit::Kind::kEntry)
          SetEntries(graph, edit.factor, edit.entry, edit.event.text, view_.shows_potentials);
        if (edit.kind == TableEdit::Kind::kRole) graph.factors.at(edit.factor).is_likelihood ^= true;
        if (edit.kind == TableEdit::Kind::kDelete)
          graph.factors.erase(graph.factors.begin() + static_cast<ptrdiff_t>(edit.factor));
      },
      edit.kind == TableEdit::Kind::kEntry ? fmt::format("{} {}", edit.factor, edit.entry) : "",
      edit.event.kind == ControlEvent::Kind::kTyping);
}

// After stepping back, a click replaces what came later.
void Editor::SendMessage(int number) {
  const Snapshot& snapshot = *session_.snapshot();
  const std::string order = std::get<std::string>(session_.recipe().solver_options.at("order"));
  std::vector<std::string_view> sent = Split(order, " ");
  if (snapshot.stop_reason.empty()) sent.resize(std::min<size_t>(sent.size(), snapshot.cursor.step));
  session_.SetOptionAndFinish("order", fmt::format("{} {}", fmt::join(sent, " "), number));
}

void Editor::Edit(const std::function<void(FactorGraph&)>& change, const std::string& gesture, bool is_tentative) {
  if (!session_.snapshot()) return;
  try {
    const Recipe& recipe = session_.recipe();
    const FactorGraph& shown = GraphOf(*session_.snapshot());
    // The recipe may be ahead of the snapshot, but an edit of another structure than the one on show would miss its
    // mark.
    FactorGraph graph = *std::get<GraphPointer>(recipe.inputs.at("model")->Decode(InputKind::kGraph));
    if (graph.size() != shown.size() || graph.factors.size() != shown.factors.size()) return;
    if (recipe.inputs.contains("evidence")) graph.evidence = shown.evidence;
    for (int i = 0; i < graph.size(); ++i) {
      if (!graph.variables[i].position) graph.variables[i].position = {view_.places[i].x, view_.places[i].y};
    }
    change(graph);
    session_.EditInputs({{"model", InputFile::FromGraph(graph)}}, gesture);
  } catch (const InputError& error) {
    if (!is_tentative) session_.ShowError(error.what());
  }
}

}  // namespace mrf
