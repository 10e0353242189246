#include "ui/table/analysis_tabs.h"

#include <fmt/ranges.h>

#include <cmath>
#include <utility>

#include "base/text.h"
#include "model/linear_program.h"
#include "model/polynomial.h"
#include "ui/controls.h"
#include "ui/plot.h"

namespace mrf {
namespace {

void VariableMenu(Ui& ui, const FactorGraph& graph, const std::string& label, int& chosen, int& other) {
  std::vector<Choice> choices;
  choices.reserve(graph.variables.size());
  for (const Variable& variable : graph.variables) choices.push_back({variable.name});
  const auto picked =
      Menu(ui, label, "One of the two variables in the question.", choices, graph.variables[chosen].name, 76);
  if (picked == other) other = chosen;
  chosen = picked.value_or(chosen);
}

void Words(Ui& ui, const std::string& text) {
  DrawText(ui, Reserve(TextWidth(ui, text), kControlHeight), kAlignLeft, text);
}

}  // namespace

void AnalysisTabs::Temperature(Ui& ui, const Snapshot& snapshot) {
  if (!HasJointTable(ui, snapshot)) return;
  constexpr size_t kMostCurves = 5;
  const JointTable& joint = *snapshot.facts->joint;
  const auto energy = [&](size_t rank) { return joint.energies[joint.by_energy[rank]].total(); };
  // From well below the first gap to well above the widest.
  const auto possible =
      static_cast<size_t>(std::ranges::partition_point(
                              joint.by_energy, [&](int state) { return joint.energies[state].total() < kInfinity; }) -
                          joint.by_energy.begin());
  const double widest = std::max(energy(possible - 1) - energy(0), 1e-9);
  const double high = std::log10(std::max(20 * widest, 2 * joint.temperature));
  const double low =
      std::log10(std::min(std::clamp(energy(std::min<size_t>(1, possible - 1)) - energy(0), widest / 50, widest) / 12,
                          joint.temperature / 2));

  Hint(ui, "Temperature hint",
       "The most probable states. When cold, the MAP state takes all; when hot, every possible state is alike.");
  PlotSpec plot{.x_label = "temperature",
                .y_label = "probability",
                .x_is_power_of_ten = true,
                .x_mark = std::log10(joint.temperature)};
  for (size_t rank = 0; rank < std::min(possible, kMostCurves); ++rank) {
    PlotSeries& series = plot.series.emplace_back(
        PlotSeries{ui.theme.Series(rank), {}, 2, StateName(GraphOf(snapshot).State(joint.by_energy[rank]))});
    constexpr int kPoints = 40;
    for (int i = 0; i <= kPoints; ++i) {
      const double x = std::lerp(low, high, static_cast<double>(i) / kPoints);
      series.points.push_back({x, joint.ProbabilityAt(joint.by_energy[rank], std::pow(10, x))});
    }
  }
  Plot(ui, plot, PlotHeight(ui));
}

void AnalysisTabs::Polynomial(Ui& ui, const Snapshot& snapshot) {
  const ModelCard& card = snapshot.facts->card;
  if (card.fewest_labels != 2 || card.most_labels != 2) {
    return Hint(ui, "Polynomial",
                "An energy is a polynomial in its variables when each has exactly two labels, 0 and 1.");
  }
  if (!polynomials_) polynomials_ = {LiteralPolynomial(GraphOf(snapshot)), ExpandedPolynomial(GraphOf(snapshot))};
  Hint(ui, "Polynomial hint", "One term for each entry of each table, where ȳ = 1 − y:");
  Paragraph(ui, "Polynomial", "E = " + polynomials_->first, {.size = 19});
  if (polynomials_->second.empty()) return;
  Hint(ui, "Expanded hint",
       "Multiplied out, which can be done in only one way. An edge is submodular if its product's coefficient is not "
       "positive:");
  Paragraph(ui, "Expanded polynomial", "E = " + polynomials_->second, {.size = 19});
}

void AnalysisTabs::Independence(Ui& ui, const Snapshot& snapshot, TableView& view) {
  const FactorGraph& graph = GraphOf(snapshot);
  constexpr int kMostOffered = 100;
  if (graph.size() < 2 || graph.size() > kMostOffered)
    return Hint(ui, "From the graph", "The question needs a model of 2 to 100 variables.");
  IndependenceQuery& query = view.query;
  if (std::max(query.a, query.b) >= graph.size()) query = {};
  Words(ui, "Are");
  ImGui::SameLine();
  VariableMenu(ui, graph, "A", query.a, query.b);
  ImGui::SameLine();
  Words(ui, "and");
  ImGui::SameLine();
  VariableMenu(ui, graph, "B", query.b, query.a);
  Flow(TextWidth(ui, "independent, given"));
  Words(ui, "independent, given");
  std::erase_if(query.given,
                [&](int variable) { return variable >= graph.size() || variable == query.a || variable == query.b; });
  for (int variable = 0; variable < graph.size(); ++variable) {
    if (variable == query.a || variable == query.b) continue;
    const std::string& name = graph.variables[variable].name;
    const bool is_given = std::ranges::count(query.given, variable) > 0;
    Flow(TextWidth(ui, name) + 20);
    if (!Button(ui,
                {.label = "Given " + name, .help = "Whether its label is known.", .text = name, .selected = is_given}))
      continue;
    if (std::erase(query.given, variable) == 0) query.given.push_back(variable);
  }
  Flow(TextWidth(ui, "nothing?"));
  Words(ui, query.given.empty() && graph.evidence.empty() ? "nothing?" : "?");

  if (std::exchange(answered_, query) != query) {
    path_ = OpenPath(graph, query);
    if (snapshot.facts->joint) dependence_ = Dependence(graph, *snapshot.facts->joint, query);
  }
  view.path = path_;
  std::vector<std::string_view> names;
  names.reserve(path_.size());
  for (const int variable : path_) names.push_back(graph.variables[variable].name);
  Heading(ui, "From the graph");
  Paragraph(ui, "From the graph",
            path_.empty() ? "Yes: every path between them passes through a variable that is given or observed."
                          : fmt::format("Not in general: the path {} is open.", fmt::join(names, " – ")));
  Heading(ui, "From the numbers");
  if (!HasJointTable(ui, snapshot)) return;
  Paragraph(
      ui, "From the numbers",
      dependence_ < 1e-12
          ? std::string("Yes: P(a, b | c) = P(a | c) · P(b | c) for all labels.") +
                (path_.empty() ? "" : " The graph allows a dependence that these tables do not have.")
          : fmt::format("No: P(a, b | c) differs from P(a | c) · P(b | c) by up to {}.", FormatNumber(dependence_, 3)));
}

void AnalysisTabs::Program(Ui& ui, const Snapshot& snapshot) {
  constexpr size_t kLongestShown = 6000;
  constexpr double kMostEntriesShown = 20000;
  Hint(ui, "Program hint",
       "x2_1 is 1 if variable 2 has label 1, and f3_0 if table 3 uses its first entry. Save it from the Save menu; "
       "solve it with the solver Integer program.");
  if (snapshot.facts->card.parameters > kMostEntriesShown) return Hint(ui, "Program", "This one is too long to show.");
  if (program_.empty()) program_ = WriteProgram(GraphOf(snapshot)).text;
  if (program_.size() > kLongestShown) program_ = program_.substr(0, program_.rfind('\n', kLongestShown - 8)) + "\n…";
  Paragraph(ui, "Program", program_, {.size = kSmallSize + 1});
}

}  // namespace mrf
