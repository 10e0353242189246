#include "ui/table/answer_panel.h"

#include <fmt/format.h>

#include <cmath>

#include "base/text.h"
#include "ui/energy_panel.h"
#include "ui/plot.h"

namespace mrf {
namespace {

constexpr float kColumnWidth = 88;

// The exact value, then the solver's.
void Compare(Ui& ui, const std::string& name, const std::string& exact, const std::string& own, bool compares) {
  if (!compares) return Readout(ui, name, exact);
  const ImRect row = Reserve(0, 18);
  const ImRect right({row.Max.x - kColumnWidth, row.Min.y}, row.Max);
  DrawText(ui, row, kAlignLeft, name, {ui.theme.muted, kSmallSize + 1});
  DrawText(ui, {right.Min - ImVec2(kColumnWidth + 4, 0), right.GetBL() - ImVec2(4, 0)}, kAlignRight, exact,
           {.size = kSmallSize + 1});
  DrawText(ui, right, kAlignRight, own, {ui.theme.accent, kSmallSize + 1});
  if (!name.empty())
    ui.mirror.Add({.role = "status", .label = name, .value = fmt::format("exact {}, solver {}", exact, own)});
}

void MarginalRow(Ui& ui, const std::string& name, std::optional<double> exact, std::optional<double> own) {
  const auto text = [](std::optional<double> value) { return value ? FormatProbability(*value) : "–"; };
  Compare(ui, name, text(exact), text(own), own.has_value());
  const ImRect row(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto bar = [&](float left, float right, float top, float bottom, double share, ImU32 colour) {
    list.AddRectFilled({left, top}, {right, bottom}, WithAlpha(ui.theme.line, 0.5F), 2);
    list.AddRectFilled({left, top}, {ImLerp(left, right, static_cast<float>(share)), bottom}, colour, 2);
  };
  if (!own)
    return bar(row.Min.x + kColumnWidth, row.Max.x - 52, row.Min.y + 4, row.Max.y - 4, exact.value_or(0),
               ui.theme.accent);
  for (const bool is_own : {false, true}) {
    const float right = row.Max.x - (is_own ? 0 : kColumnWidth + 4) - 44;
    bar(right - 36, right, row.Min.y + 5, row.Max.y - 5, is_own ? *own : exact.value_or(0),
        is_own ? ui.theme.accent : ui.theme.muted);
  }
}

void MarginalRows(Ui& ui, const FactorGraph& graph, const Answer* exact, const Answer* own) {
  constexpr int kAlwaysDrawn = 40;
  int rows = 0;
  for (int variable = 0; variable < graph.size(); ++variable) {
    // Of two labels, one says it all.
    for (int label = graph.Labels(variable) == 2 && graph.size() > 2 ? 1 : 0; label < graph.Labels(variable); ++label) {
      if (++rows > kAlwaysDrawn && !ImGui::IsRectVisible({100, 18})) {
        Reserve(0, 18);
        continue;
      }
      const auto of = [&](const Answer* answer) {
        return answer != nullptr ? std::optional(answer->marginals[variable][label]) : std::nullopt;
      };
      MarginalRow(ui, fmt::format("P({} = {})", graph.variables[variable].name, label), of(exact), of(own));
    }
  }
}

}  // namespace

void StateSum(Ui& ui, const Snapshot& snapshot, const Labelling& state, bool as_product) {
  constexpr size_t kMostListed = 8;
  const FactorGraph& graph = GraphOf(snapshot);
  const auto format = [&](double energy) { return as_product ? FormatExp(-energy) : FormatNumber(energy); };
  const std::string sign = as_product ? "× " : "+ ";
  Heading(ui, "State " + StateName(state));
  double rest = 0;
  for (size_t index = 0; index < graph.factors.size(); ++index) {
    const Factor& factor = graph.factors[index];
    const double energy = factor.energies[graph.Entry(factor, state)];
    if (index < kMostListed)
      Readout(ui, (index > 0 ? sign : "") + FactorName(graph, factor, as_product), format(energy),
              {ColourOf(ui, factor)});
    if (index >= kMostListed) rest += energy;
  }
  if (graph.factors.size() > kMostListed)
    Readout(ui, fmt::format("{}{} more", sign, graph.factors.size() - kMostListed), format(rest));
  if (std::ranges::any_of(graph.evidence,
                          [&](const Observation& seen) { return state[seen.variable] != seen.label; })) {
    Readout(ui, sign + "against the evidence", format(kInfinity), {ui.theme.likelihood});
  }
  const double energy = graph.Evaluate(state).total();
  Readout(ui, as_product ? "= exp(−E)" : "= E", format(energy), {.bold = true});
  Readout(ui, "exp(−E/T)", FormatExp(-energy / graph.temperature));
  if (const auto& exact = snapshot.facts->exact)
    Readout(ui, "÷ Z = P", FormatExp(-energy / graph.temperature - *exact->log_z), {.bold = true});
}

void Answers(Ui& ui, const Snapshot& snapshot, bool compares) {
  const FactorGraph& graph = GraphOf(snapshot);
  const Answer* exact = snapshot.facts->exact ? &*snapshot.facts->exact : nullptr;
  const Answer& own = snapshot.answer;
  compares = compares || exact == nullptr;
  const auto row = [&](const std::string& name, const auto& text) {
    Compare(ui, name, exact != nullptr ? text(*exact) : "–", text(own), compares);
  };
  const auto optional = [](std::optional<double> value, const auto& format) { return value ? format(*value) : "–"; };
  Heading(ui, compares ? "Answers" : "All states");
  if (exact == nullptr) Hint(ui, "No exact answer", snapshot.facts->objections.at("exact") + ".");
  if (compares) Compare(ui, "", "exact", snapshot.method.empty() ? snapshot.solver->name : snapshot.method, true);
  if (!compares || own.log_z) {
    row(compares ? "Z" : "Z = ∑ exp(−E/T)",
        [&](const Answer& answer) { return optional(answer.log_z, [](double value) { return FormatExp(value); }); });
    row("ln Z", [&](const Answer& answer) {
      return optional(answer.log_z, [](double value) { return FormatNumber(value, 7); });
    });
  }
  row(compares ? "State" : "MAP state", [](const Answer& answer) { return StateName(answer.labels); });
  row("Its energy", [&](const Answer& answer) { return FormatNumber(graph.Evaluate(answer.labels).total(), 6); });
  if (compares && own.lower_bound) Compare(ui, "Bound", "", FormatNumber(*own.lower_bound, 6), true);
  const bool has_own = compares && !own.marginals.empty();
  if (exact == nullptr && !has_own) return;
  Heading(ui, compares && !has_own ? "Exact marginals" : "Marginals");
  MarginalRows(ui, graph, exact, has_own ? &own : nullptr);
}

void RunPlot(Ui& ui, const Snapshot& snapshot) {
  const FactorGraph& graph = GraphOf(snapshot);
  const bool settles = snapshot.now.residual.has_value();
  const size_t beliefs = snapshot.now.beliefs.size();
  if (!settles && beliefs == 0) return EnergyPlot(ui, snapshot, PlotHeight(ui));

  PlotSpec marginals{.x_label = "iteration", .y_label = "marginal"};
  for (size_t variable = 0; variable < beliefs; ++variable) {
    const Variable& named = graph.variables[variable];
    PlotSeries& series = marginals.series.emplace_back(
        PlotSeries{ui.theme.Series(variable), {}, 2, fmt::format("P({} = {})", named.name, named.labels - 1)});
    for (const TracePoint& point : snapshot.trace) {
      if (!point.beliefs.empty()) series.points.push_back({point.iteration, point.beliefs[variable]});
    }
  }
  PlotSpec changes{.x_label = "iteration", .y_label = "log₁₀ change", .y_from_zero = false};
  changes.series.push_back(
      {ui.theme.text, {}, 2, "An iteration's largest change: it falls on converging, and stays up on oscillating"});
  for (const TracePoint& point : snapshot.trace) {
    if (point.residual && point.iteration == std::floor(point.iteration))
      changes.series[0].points.push_back({point.iteration, std::log10(std::max(*point.residual, 1e-12))});
  }
  const float height = settles && beliefs > 0 && !ui.is_stacked ? PlotHeight(ui) / 2 - 4 : PlotHeight(ui);
  if (beliefs > 0) Plot(ui, marginals, height);
  if (settles) Plot(ui, changes, height);
}

}  // namespace mrf
