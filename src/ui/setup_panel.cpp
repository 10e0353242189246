#include "ui/setup_panel.h"

#include "experiment/catalogue.h"
#include "ui/controls.h"
#include "ui/option_widgets.h"

namespace mrf {
namespace {

void Options(Ui& ui, Session& session, const std::vector<OptionSpec>& specs, const Settings& values,
             Placement placement) {
  for (const OptionSpec& spec : specs) {
    if (spec.placement != placement) continue;
    if (const auto changed = OptionWidget(ui, spec, values.at(spec.key))) session.SetOption(spec, *changed);
  }
}

bool HasAdvanced(const std::vector<OptionSpec>& specs) {
  return std::ranges::count(specs, Placement::kAdvanced, &OptionSpec::placement) > 0;
}

void ExampleMenu(Ui& ui, Session& session) {
  const ProblemType& problem = session.problem_type();
  const std::string help = "Built-in examples. Your own files never leave this computer.";
  std::vector<Choice> choices;
  choices.reserve(problem.presets.size());
  for (const Preset& preset : problem.presets) choices.push_back({preset.title});
  FormLabel(ui, "Example", help);
  const std::string shown = session.has_own_inputs() ? "Your own" : FindPreset(problem, session.recipe().preset).title;
  if (const auto picked = Menu(ui, "Example", help, choices, shown)) session.SetPreset(problem.presets[*picked].name);
}

void InputSlot(Ui& ui, Session& session, const InputSpec& spec, const InputSpec* swaps_with) {
  const InputPointer file = session.InputAt(spec.key);
  const bool is_own = file && (session.has_own_inputs() ||
                               !FindPreset(session.problem_type(), session.recipe().preset).assets.contains(spec.key));
  const bool has_button = is_own && (!spec.required || swaps_with != nullptr);
  const bool is_picture = spec.kind == InputKind::kImage || spec.kind == InputKind::kPlane;
  FormLabel(ui, spec.label, spec.help);
  if (Button(ui, {.label = "Open " + spec.key,
                  .help = spec.help + " You can also drop or paste files on the page.",
                  .text = is_own ? file->name() : "Open…",
                  .look = !file && spec.required ? Look::kPrimary : Look::kPlain,
                  .width = ImGui::GetContentRegionAvail().x - (has_button ? kControlHeight + 4 : 0)})) {
    ui.host.PickFiles(spec.key, is_picture);
  }
  if (!has_button) return;
  ImGui::SameLine(0, 4);
  if (swaps_with == nullptr) {
    if (Button(ui,
               {.label = "Remove " + spec.key, .help = "Go on without this file.", .text = "", .icon = Icon::kClose})) {
      session.RemoveInput(spec.key);
    }
  } else if (Button(ui, {.label = "Swap", .help = "Exchange the two pictures.", .text = "", .icon = Icon::kSwap})) {
    session.SwapInputs(spec.key, swaps_with->key);
  }
}

void FormulaBox(Ui& ui, const Formula& formula) {
  const ImRect box = Reserve(0, 52);
  ImGui::GetWindowDrawList()->AddRectFilled(box.Min, box.Max, ui.theme.well, kRounding);
  const auto term = [&](float top, const char* sign, const std::string& text, ImU32 colour) {
    const ImRect line(box.Min + ImVec2(38, top), {box.Max.x - 4, box.Min.y + top + 20});
    DrawText(ui, {line.Min - ImVec2(34, 0), {line.Min.x - 6, line.Max.y}}, kAlignRight, sign);
    DrawText(ui, line, kAlignLeft, text,
             {colour, std::min(kBodySize, ImTrunc(kBodySize * line.GetWidth() / TextWidth(ui, text)))});
  };
  term(5, "E =", formula.likelihood, ui.theme.likelihood);
  term(27, "+", formula.prior, ui.theme.prior);
  const std::string help =
      "The energy that is minimised: the likelihood term, summed over pixels, plus the prior, summed over neighbours.";
  ui.mirror.Add({.role = "status",
                 .label = "Formula",
                 .value = "E = " + formula.likelihood + " + " + formula.prior,
                 .help = help});
  Help(ui, help);
}

void SeedField(Ui& ui, Session& session) {
  const OptionSpec spec = SeedOption();
  FormLabel(ui, spec.label, spec.help);
  const auto event =
      TextField(ui, {.label = spec.label, .help = spec.help, .text = std::to_string(session.recipe().seed)});
  if (!event || event->kind != ControlEvent::Kind::kCommit) return;
  if (const auto seed = session.Check(spec, event->text))
    session.SetSeed(static_cast<uint32_t>(std::get<double>(*seed)));
}

}  // namespace

void InputSection(Ui& ui, Session& session) {
  const ProblemType& problem = session.problem_type();
  Heading(ui, "Input");
  ExampleMenu(ui, session);
  for (size_t i = 0; i < problem.inputs.size(); ++i) {
    const bool is_second_of_pair = i == 1 && problem.inputs[i].required;
    InputSlot(ui, session, problem.inputs[i], is_second_of_pair ? problem.inputs.data() : nullptr);
  }
  Options(ui, session, problem.options, Settings(session.recipe().problem_options), Placement::kInput);
}

void ModelSection(Ui& ui, Session& session) {
  const std::vector<OptionSpec>& specs = session.problem_type().options;
  const Settings values = session.recipe().problem_options;
  Heading(ui, "Model");
  if (session.snapshot() && !session.snapshot()->problem->formula.prior.empty())
    FormulaBox(ui, session.snapshot()->problem->formula);
  Options(ui, session, specs, values, Placement::kMain);
  if (HasAdvanced(specs) && Fold(ui, "More model options", "More"))
    Options(ui, session, specs, values, Placement::kAdvanced);
}

void SolverSection(Ui& ui, Session& session) {
  const auto solvers = SolversFor(session.problem_type().model_kind);
  const SolverType& chosen = FindSolver(session.recipe().solver, session.problem_type());
  const Settings values = session.recipe().solver_options;
  std::vector<Choice> choices;
  for (const SolverType* solver : solvers) {
    const std::string objection = session.snapshot() ? session.snapshot()->facts->objections.at(solver->name) : "";
    choices.push_back({solver->title, objection.empty() ? solver->summary : objection, objection.empty()});
  }
  Heading(ui, "Solver");
  const auto picked = Menu(ui, "Solver", chosen.summary, choices, chosen.title);
  if (chosen.gives_marginals) {
    Options(ui, session, session.problem_type().options, Settings(session.recipe().problem_options),
            Placement::kWithMarginals);
  }
  Options(ui, session, chosen.options, values, Placement::kMain);
  if (Fold(ui, "More solver options", "More")) {
    Options(ui, session, chosen.options, values, Placement::kAdvanced);
    SeedField(ui, session);
  }
  if (picked) session.SetSolver(solvers[*picked]->name);
}

}  // namespace mrf
