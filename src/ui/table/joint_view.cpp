#include "ui/table/joint_view.h"

#include <fmt/ranges.h>

#include <functional>

#include "base/text.h"
#include "ui/controls.h"

namespace mrf {
namespace {

constexpr float kRowHeight = 30;

struct Column {
  std::string title;
  ImU32 colour;
  float share;  // of the width
  std::function<std::string(int64_t)> text;
  std::function<double(int64_t)> probability;  // for a column with bars
};

std::vector<Column> Columns(const Ui& ui, const JointTable& joint, bool bayes) {
  const Theme& theme = ui.theme;
  const auto total = [&](int64_t state) { return FormatNumber(joint.energies[state].total()); };
  const auto posterior = [&](int64_t state) { return joint.Probability(state); };
  if (!bayes) {
    return {{"E", theme.text, 1, total},
            {"exp(−E/T)", theme.text, 1.5F,
             [&](int64_t state) { return FormatExp(-joint.energies[state].total() / joint.temperature); }},
            {"P = exp(−E/T) / Z", theme.accent, 3.5F, {}, posterior}};
  }
  return {
      {"U", theme.prior, 0.7F, [&](int64_t state) { return FormatNumber(joint.energies[state].prior); }},
      {"+ L", theme.likelihood, 0.7F, [&](int64_t state) { return FormatNumber(joint.energies[state].likelihood); }},
      {"→ E", theme.text, 1, total},
      {"prior", theme.prior, 1.7F, {}, [&](int64_t state) { return joint.PriorProbability(state); }},
      {"× likelihood", theme.likelihood, 1.6F,
       [&](int64_t state) { return FormatExp(-joint.energies[state].likelihood / joint.temperature); }},
      {"→ posterior", theme.accent, 2.2F, {}, posterior}};
}

// Shares a row out among the variables, the columns and the MAP badge.
class RowLayout {
 public:
  RowLayout(const Ui& ui, const FactorGraph& graph, const std::vector<Column>& columns, float width)
      : columns_(columns) {
    for (const Variable& variable : graph.variables) pitch_ = std::max(pitch_, TextWidth(ui, variable.name) + 10);
    pitch_ = std::min(pitch_, 0.4F * width / static_cast<float>(graph.size()));
    first_column_ = 6 + pitch_ * static_cast<float>(graph.size()) + (ui.is_stacked ? 4 : 18);
    float shares = 0;
    for (const Column& column : columns) shares += column.share;
    per_share_ = (width - first_column_ - (ui.is_stacked ? 0 : kBadgeWidth)) / shares;
  }

  ImRect OfVariable(const ImRect& row, int variable) const {
    return Span(row, 6 + pitch_ * static_cast<float>(variable), pitch_);
  }
  ImRect OfColumn(const ImRect& row, size_t column) const {
    float left = first_column_;
    for (size_t i = 0; i < column; ++i) left += per_share_ * columns_[i].share;
    return Span(row, left, per_share_ * columns_[column].share - (columns_[column].text ? 2 : 12));
  }
  static ImRect OfBadge(const ImRect& row) { return Span(row, row.GetWidth() - kBadgeWidth, kBadgeWidth - 6); }

 private:
  static constexpr float kBadgeWidth = 40;
  static ImRect Span(const ImRect& row, float left, float width) {
    return {row.Min.x + left, row.Min.y, row.Min.x + left + width, row.Max.y};
  }

  const std::vector<Column>& columns_;
  float pitch_ = 0;
  float first_column_;
  float per_share_;
};

void DrawRow(Ui& ui, const FactorGraph& graph, const JointTable& joint, const std::vector<Column>& columns,
             const RowLayout& layout, int64_t number, TableView& view) {
  const Labelling state = graph.State(number);
  const bool is_map = number == joint.map_state;
  const bool is_selected = number == view.selected_state.value_or(joint.map_state);
  std::vector<std::string> spoken;
  spoken.reserve(columns.size());
  for (const Column& column : columns) {
    spoken.push_back(column.title + " " +
                     (column.text ? column.text(number) : FormatProbability(column.probability(number))));
  }
  if (Clickable(ui,
                {.role = "option",
                 .label = "State " + StateName(state),
                 .value = fmt::format("{}{}", fmt::join(spoken, ", "), is_map ? ", MAP" : ""),
                 .selected = is_selected},
                {ImGui::GetContentRegionAvail().x, kRowHeight})) {
    view.selected_state = number;
  }
  const ImRect row(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  if (is_selected || ImGui::IsItemHovered()) {
    ImGui::GetWindowDrawList()->AddRectFilled(row.Min, row.Max, WithAlpha(ui.theme.accent, is_selected ? 0.13F : 0.05F),
                                              kRounding);
  }
  const TextStyle style{0, ui.is_stacked ? kSmallSize : kSmallSize + 1, is_map};
  for (int variable = 0; variable < graph.size(); ++variable) {
    DrawText(ui, layout.OfVariable(row, variable), kAlignCentre, std::to_string(state[variable]), style);
  }
  for (size_t i = 0; i < columns.size(); ++i) {
    if (columns[i].text) {
      DrawText(ui, layout.OfColumn(row, i), kAlignLeft, columns[i].text(number), style);
    } else {
      ProbabilityBar(ui, layout.OfColumn(row, i), columns[i].probability(number), columns[i].colour, is_map);
    }
  }
  if (is_map && !ui.is_stacked)
    DrawText(ui, RowLayout::OfBadge(row), kAlignRight, "MAP", {ui.theme.accent, kSmallSize, true});
}

}  // namespace

void JointRows(Ui& ui, const FactorGraph& graph, const JointTable& joint, TableView& view) {
  const std::vector<Column> columns = Columns(ui, joint, view.shows_bayes);
  const ImRect header = Reserve(0, 24);
  const RowLayout layout(ui, graph, columns, header.GetWidth() - ImGui::GetStyle().ScrollbarSize);
  const float size = ui.is_stacked ? kSmallSize - 2 : kSmallSize + 1;
  for (int variable = 0; variable < graph.size(); ++variable) {
    DrawText(ui, layout.OfVariable(header, variable), kAlignCentre, graph.variables[variable].name, {0, size, true});
  }
  for (size_t i = 0; i < columns.size(); ++i) {
    ImRect box = layout.OfColumn(header, i);
    box.Max.x += 10;
    DrawText(ui, box, kAlignLeft, columns[i].title, {columns[i].colour, size, true});
  }
  ImGui::GetWindowDrawList()->AddLine(header.GetBL(), header.Max, ui.theme.line);

  const auto states = static_cast<int>(joint.energies.size());
  ImGui::BeginChild("rows", {0, ui.is_stacked ? kRowHeight * static_cast<float>(std::min(states, 10)) : 0});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  ImGuiListClipper clipper;
  clipper.Begin(states, kRowHeight);
  while (clipper.Step()) {
    for (int state = clipper.DisplayStart; state < clipper.DisplayEnd; ++state)
      DrawRow(ui, graph, joint, columns, layout, state, view);
  }
  ImGui::PopStyleVar();
  ScrollByTouch();
  ImGui::EndChild();
}

}  // namespace mrf
