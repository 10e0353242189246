#include "ui/energy_panel.h"

#include <cmath>

#include "base/text.h"
#include "ui/plot.h"

namespace mrf {
namespace {

// The figures flow along the line, and wrap when it is full.
void Figure(Ui& ui, const std::string& sign, const std::string& name, const std::string& value, ImU32 colour,
            const std::string& help) {
  const TextStyle name_style{colour, kSmallSize + 1};
  const TextStyle value_style{colour, kSmallSize + 1, true};
  const std::string lead = sign + name + " ";
  const float width = TextWidth(ui, lead, name_style) + TextWidth(ui, value, value_style);
  if (name != "Energy") Flow(width, sign.empty() ? 12 : 5);
  const ImRect box = Reserve(width, 16);
  DrawText(ui, box, kAlignLeft, lead, name_style);
  DrawText(ui, box, kAlignRight, value, value_style);
  ui.mirror.Add({.role = "status", .label = name, .value = value, .help = help});
  Help(ui, help);
}

}  // namespace

void EnergyPlot(Ui& ui, const Snapshot& snapshot, float height) {
  const Theme& theme = ui.theme;
  const float top = ImGui::GetCursorPosY();
  const Energy& energy = snapshot.now.current_energy;
  Figure(ui, "", "Energy", FormatNumber(energy.total(), 5), theme.text,
         "The energy of the labelling on show. Lower is more probable.");
  Figure(ui, "= ", "likelihood", FormatNumber(energy.likelihood, 5), theme.likelihood,
         "How much the labels disagree with the data.");
  Figure(ui, "+ ", "prior", FormatNumber(energy.prior, 5), theme.prior,
         "How much neighbours disagree with each other.");
  if (snapshot.answer.mean_energy) {
    Figure(ui, "", "mean", FormatNumber(*snapshot.answer.mean_energy, 5), theme.muted,
           "The samples' mean energy, after the burn-in.");
  } else if (snapshot.answer.current && !snapshot.now.lower_bound) {
    Figure(ui, "", "best", FormatNumber(snapshot.now.energy.total(), 5), theme.muted,
           "The least energy seen, which is the answer.");
  }
  if (const auto bound = snapshot.now.lower_bound) {
    const std::string help =
        "No labelling has a lower energy than the bound, so the answer is within the gap of the best.";
    const double gap = snapshot.now.energy.total() - *bound;
    Figure(ui, "", "bound", FormatNumber(*bound, 5), theme.accent, help);
    Figure(ui, "", "gap", *bound == 0 ? FormatNumber(gap) : FormatNumber(100 * gap / std::abs(*bound), 2) + "%",
           theme.accent, help);
  }

  PlotSpec plot{.x_label = "iteration",
                .y_label = "energy",
                .series = {{theme.prior}, {theme.likelihood}, {theme.text, {}, 2}, {theme.accent}}};
  for (const TracePoint& point : snapshot.trace) {
    // Once there is a bound, the plot closes in on the gap.
    if (snapshot.now.lower_bound && snapshot.trace.size() > 6) {
      plot.y_from_zero = false;
      if (!point.lower_bound) continue;
    } else {
      plot.series[0].points.push_back({point.iteration, point.current_energy.prior});
      plot.series[1].points.push_back({point.iteration, point.current_energy.likelihood});
    }
    plot.series[2].points.push_back({point.iteration, point.current_energy.total()});
    if (point.lower_bound) plot.series[3].points.push_back({point.iteration, *point.lower_bound});
  }
  Plot(ui, plot, height - (ImGui::GetCursorPosY() - top));
}

}  // namespace mrf
