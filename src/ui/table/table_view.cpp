#include "ui/table/table_view.h"

#include <fmt/ranges.h>

#include <cmath>
#include <numbers>

#include "base/text.h"

namespace mrf {

bool HasJointTable(Ui& ui, const Snapshot& snapshot) {
  if (snapshot.facts->joint) return true;
  Hint(ui, "No joint table",
       fmt::format("This needs the list of all states, and this model has {}, where up to {} can be listed.{}",
                   FormatExp(snapshot.facts->card.log10_states * std::numbers::ln10), FormatCount(kMaxJointStates),
                   snapshot.facts->exact ? " Variable elimination still gives the exact answers." : ""));
  return false;
}

std::string FactorName(const FactorGraph& graph, const Factor& factor, bool as_potential) {
  std::vector<std::string_view> names;
  names.reserve(factor.scope.size());
  for (const int variable : factor.scope) names.push_back(graph.variables[variable].name);
  return fmt::format("{}({})", as_potential ? "ψ" : "E", fmt::join(names, ", "));
}

std::string StateName(const Labelling& state) {
  constexpr size_t kMostShown = 40;
  if (state.size() <= 4) return fmt::format("({})", fmt::join(state, ", "));
  const std::span shown(state.data(), std::min(state.size(), kMostShown));
  return fmt::format("{}{}", fmt::join(shown, std::ranges::max(state) < 10 ? "" : " "),
                     state.size() > kMostShown ? "…" : "");
}

std::string FormatProbability(double probability) {
  return probability == 0 || probability >= 0.0005 ? fmt::format("{:.3f}", probability)
                                                   : fmt::format("{:.0e}", probability);
}

std::string FormatExp(double log_value) {
  if (std::abs(log_value) < 700 || std::isinf(log_value)) return FormatNumber(std::exp(log_value));
  const double power = log_value / std::numbers::ln10;
  return fmt::format("{:.3f}e{:+.0f}", std::pow(10, power - std::floor(power)), std::floor(power));
}

void ProbabilityBar(const Ui& ui, const ImRect& box, double probability, ImU32 colour, bool bold) {
  constexpr float kNumberWidth = 46;
  DrawText(ui, {box.Min, {box.Min.x + kNumberWidth, box.Max.y}}, kAlignLeft, FormatProbability(probability),
           {0, kSmallSize + 1, bold});
  const ImVec2 begin(box.Min.x + kNumberWidth, ImTrunc(box.GetCenter().y) - 5);
  const float length = box.Max.x - begin.x;
  if (length < 8) return;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(begin, begin + ImVec2(length, 10), WithAlpha(ui.theme.line, 0.5F), 2);
  if (probability > 0)
    list.AddRectFilled(begin, begin + ImVec2(std::max(1.0F, length * static_cast<float>(probability)), 10), colour, 2);
}

}  // namespace mrf
