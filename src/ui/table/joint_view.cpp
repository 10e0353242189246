#include "ui/table/joint_view.h"

#include <fmt/ranges.h>

#include <functional>
#include <numeric>

#include "base/text.h"
#include "ui/controls.h"

namespace mrf {
namespace {

constexpr float kRowHeight = 26;

struct Column {
  std::string title;
  ImU32 colour;
  float share;  // of the width
  std::function<std::string(int64_t)> text;
  std::function<double(int64_t)> probability;  // for a column with bars
};

std::vector<Column> Columns(const Ui& ui, const JointTable& joint, const std::vector<uint32_t>& visits, bool bayes) {
  const Theme& theme = ui.theme;
  const auto total = [&](int64_t state) { return FormatNumber(joint.energies[state].total()); };
  const auto posterior = [&](int64_t state) { return joint.Probability(state); };
  if (!bayes && !visits.empty()) {
    const double all = std::max(1.0, std::accumulate(visits.begin(), visits.end(), 0.0));
    return {{"E", theme.text, 1, total},
            {"P", theme.muted, 2.5F, {}, posterior},
            {"share of visits", theme.accent, 2.5F, {}, [&visits, all](int64_t state) { return visits[state] / all; }}};
  }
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
    has_names = pitch_ * static_cast<float>(graph.size()) <= 0.4F * width;
    pitch_ = std::min(pitch_, 0.4F * width / static_cast<float>(graph.size()));
    first_column_ = 6 + pitch_ * static_cast<float>(graph.size()) + (ui.is_stacked ? 4 : 18);
    float shares = 0;
    for (const Column& column : columns) shares += column.share;
    per_share_ = (width - first_column_ - (ui.is_stacked ? 0 : kBadgeWidth)) / shares;
  }

  bool has_names;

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
             const RowLayout& layout, int64_t number, const Labelling& shown, float width, TableView& view) {
  const Labelling state = graph.State(number);
  const bool is_map = joint.energies[number].total() == joint.energies[joint.by_energy[0]].total();
  const bool is_selected = state == shown;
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
                {width, kRowHeight})) {
    view.selected_state = number;
  }
  const ImRect row(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  if (is_selected || ImGui::IsItemHovered()) {
    ImGui::GetWindowDrawList()->AddRectFilled(row.Min, row.Max, WithAlpha(ui.theme.accent, is_selected ? 0.13F : 0.05F),
                                              kRounding);
  }
  const TextStyle style{0, ui.is_stacked ? kSmallSize : kSmallSize + 1, is_map};
  for (int variable = 0; variable < graph.size(); ++variable) {
    ImRect box = layout.OfVariable(row, variable);
    box.Expand({10, 0});
    DrawText(ui, box, kAlignCentre, std::to_string(state[variable]), style);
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

void DrawHeader(Ui& ui, const FactorGraph& graph, const std::vector<Column>& columns, const RowLayout& layout,
                float width, TableView& view) {
  constexpr std::array kOrders{"least probable first", "by state", "most probable first"};
  if (Clickable(ui, {"button", "Sort", kOrders.at(view.order + 1), "Click to sort by energy, and so by probability."},
                {width, 22})) {
    view.order = view.order == 1 ? -1 : view.order + 1;
    view.scroll = 0;
  }
  const ImRect header(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  const float size = ui.is_stacked ? kSmallSize - 2 : kSmallSize + 1;
  if (!layout.has_names)
    DrawText(ui, {layout.OfVariable(header, 0).Min, layout.OfVariable(header, graph.size() - 1).Max}, kAlignLeft,
             graph.variables.front().name + " … " + graph.variables.back().name, {0, size, true});
  for (int variable = 0; variable < graph.size() && layout.has_names; ++variable) {
    DrawText(ui, layout.OfVariable(header, variable), kAlignCentre, graph.variables[variable].name, {0, size, true});
  }
  for (size_t i = 0; i < columns.size(); ++i) {
    ImRect box = layout.OfColumn(header, i);
    box.Max.x += 10;
    DrawText(ui, box, kAlignLeft, columns[i].title, {columns[i].colour, size, true});
  }
  if (!ui.is_stacked)
    DrawText(ui, RowLayout::OfBadge(header), kAlignRight, view.order == 0 ? "sort" : (view.order == 1 ? "E ↑" : "E ↓"),
             {ui.theme.muted, kSmallSize});
  ImGui::GetWindowDrawList()->AddLine(header.GetBL(), header.Max, ui.theme.line);
}

// A million rows are more pixels than ImGui's own scrolling can count.
void Scroll(const ImRect& area, ImS64 content, ImS64& scroll) {
  const ImGuiIO& io = ImGui::GetIO();
  const auto height = static_cast<ImS64>(area.GetHeight());
  if (content > height) {
    const ImRect bar({area.Max.x - ImGui::GetStyle().ScrollbarSize, area.Min.y}, area.Max);
    const ImGuiID id = ImGui::GetID("scroll");
    ImGui::ScrollbarEx(bar, id, ImGuiAxis_Y, &scroll, height, content);
    if (ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) {
      ImGui::SetKeyOwner(ImGuiKey_MouseWheelY, id);
      scroll -= static_cast<ImS64>(3 * kRowHeight * io.MouseWheel);
    }
    if (ImGui::IsMouseDragging(ImGuiMouseButton_Left) && area.Contains(io.MouseClickedPos[0]) &&
        ImGui::GetActiveID() != id) {
      scroll -= static_cast<ImS64>(io.MouseDelta.y);
    }
  }
  scroll = std::clamp<ImS64>(scroll, 0, std::max<ImS64>(0, content - height));
}

}  // namespace

void JointRows(Ui& ui, const Snapshot& snapshot, const Labelling& shown, bool bayes, TableView& view) {
  if (!HasJointTable(ui, snapshot)) return;
  const FactorGraph& graph = GraphOf(snapshot);
  const JointTable& joint = *snapshot.facts->joint;
  const std::vector<Column> columns = Columns(ui, joint, snapshot.diagram.visits, bayes);
  const float width = ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ScrollbarSize;
  const RowLayout layout(ui, graph, columns, width);
  DrawHeader(ui, graph, columns, layout, width, view);

  const int64_t states = std::ssize(joint.energies);
  const auto row_height = static_cast<int64_t>(kRowHeight);
  ImGui::BeginChild("rows", {0, ui.is_stacked ? kRowHeight * static_cast<float>(std::min<int64_t>(states, 10)) : 0}, 0,
                    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  const ImRect area = ImGui::GetCurrentWindow()->Rect();
  Scroll(area, states * row_height, view.scroll);
  for (int64_t row = view.scroll / row_height;
       row < states && static_cast<float>(row * row_height - view.scroll) < area.GetHeight(); ++row) {
    ImGui::SetCursorScreenPos(area.Min + ImVec2(0, static_cast<float>(row * row_height - view.scroll)));
    DrawRow(ui, graph, joint, columns, layout,
            view.order == 0 ? row : joint.by_energy[view.order > 0 ? row : states - 1 - row], shown, width, view);
  }
  ImGui::EndChild();
}

}  // namespace mrf
