#include "ui/table/factor_tables.h"

#include <fmt/ranges.h>

#include "base/math.h"
#include "base/text.h"
#include "ui/controls.h"
#include "ui/table/graph_edits.h"

namespace mrf {
namespace {

constexpr ImVec2 kCell{54, kControlHeight + 4};
constexpr size_t kMostShown = 2000;
constexpr ImVec2 kTableGap{12, 6};

struct TableShape {
  TableShape(const Ui& ui, const FactorGraph& graph, const Factor& factor)
      : columns(ColumnsOf(graph, factor)),
        rows(static_cast<int>(factor.energies.size()) / columns),
        row_variables(factor.scope.begin(), factor.scope.end() - (factor.scope.size() > 1 ? 1 : 0)),
        margin(ImTrunc(TextWidth(ui, RowName(graph, rows - 1), {.size = kSmallSize})) + 6),
        title_width(ImTrunc(TextWidth(ui, FactorName(graph, factor, true), {.bold = true})) + 5),
        header(factor.scope.size() > 1 ? 40 : 24) {}

  std::string RowName(const FactorGraph& graph, int row) const {
    std::vector<std::string> parts(row_variables.size());
    for (size_t i = parts.size(); i-- > 0; row /= graph.Labels(row_variables[i])) {
      parts[i] = fmt::format("{} = {}", graph.variables[row_variables[i]].name, row % graph.Labels(row_variables[i]));
    }
    return fmt::format("{}", fmt::join(parts, ", "));
  }
  ImVec2 Size() const {
    return ImMax(ImVec2(margin, header) + kCell * ImVec2(static_cast<float>(columns), static_cast<float>(rows)),
                 {title_width + 80, 0});
  }

  int columns;
  int rows;
  std::vector<int> row_variables;
  float margin;
  float title_width;
  float header;
};

// The cells along one axis that can be seen, of `count` that start at `origin`.
std::pair<int, int> Visible(float origin, float pitch, int count, float low, float high) {
  constexpr int kAlwaysDrawn = 4;  // so that Tab can reach them
  return {std::clamp(static_cast<int>((low - origin) / pitch) - kAlwaysDrawn, 0, count),
          std::clamp(static_cast<int>((high - origin) / pitch) + kAlwaysDrawn, 0, count)};
}

std::optional<TableEdit> DrawTable(Ui& ui, const FactorGraph& graph, size_t index, const TableShape& shape,
                                   ImVec2 corner, const TableView& view, const Labelling& state) {
  const Factor& factor = graph.factors[index];
  const TextStyle small{ui.theme.muted, kSmallSize};
  const std::string name = FactorName(graph, factor, view.shows_potentials);
  const TextStyle title{ColourOf(ui, factor), kBodySize, true};
  const ImRect heading(corner, corner + ImVec2(shape.title_width, 20));
  DrawText(ui, heading, kAlignLeft, name, title);
  std::optional<TableEdit> edit;
  const char* role = factor.is_likelihood ? "likelihood" : "prior";
  ImGui::SetCursorScreenPos(heading.GetTR());
  if (Clickable(ui,
                {"button", "Role of " + name, role,
                 "Whether this table is part of the prior or of the likelihood. Click to switch."},
                {TextWidth(ui, role, small) + 2, 20})) {
    edit = {TableEdit::Kind::kRole, index};
  }
  DrawText(ui, {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}, kAlignLeft, role,
           {ImGui::IsItemHovered() ? ui.theme.accent : title.colour, kSmallSize});
  ImGui::SameLine(0, 0);
  if (view.is_editing && Button(ui, {.label = "Delete " + name,
                                     .help = "Deletes this table.",
                                     .text = "",
                                     .icon = Icon::kClose,
                                     .look = Look::kQuiet,
                                     .width = 20,
                                     .height = 20})) {
    edit = {TableEdit::Kind::kDelete, index};
  }

  const ImVec2 origin = corner + ImVec2(shape.margin, shape.header);
  const ImRect clip = ImGui::GetCurrentWindow()->ClipRect;
  const auto [first_row, last_row] = Visible(origin.y, kCell.y, shape.rows, clip.Min.y, clip.Max.y);
  const auto [first_column, last_column] = Visible(origin.x, kCell.x, shape.columns, clip.Min.x, clip.Max.x);
  const size_t used = graph.Entry(factor, state);
  for (int row = first_row; row < last_row; ++row) {
    for (int column = first_column; column < last_column; ++column) {
      const ImVec2 cell = origin + kCell * ImVec2(static_cast<float>(column), static_cast<float>(row));
      std::string where = shape.RowName(graph, row);
      if (column == 0)
        DrawText(ui, {cell - ImVec2(shape.margin, 0), cell + ImVec2(0, kControlHeight)}, kAlignLeft, where, small);
      if (factor.scope.size() > 1) {
        const std::string across = fmt::format("{} = {}", graph.variables[factor.scope.back()].name, column);
        if (row == 0) DrawText(ui, {cell - ImVec2(0, 20), cell + ImVec2(kCell.x - 4, 0)}, kAlignCentre, across, small);
        where += ", " + across;
      }
      const size_t entry = static_cast<size_t>(row) * shape.columns + column;
      const double energy = factor.energies[entry];
      ImGui::SetCursorScreenPos(cell);
      const auto event = TextField(
          ui, {.label = fmt::format("{}({})", view.shows_potentials ? "ψ" : "E", where),
               .help = view.shows_potentials
                           ? "A potential, exp(−energy). 0 forbids these labels. You can paste a block of cells."
                           : "An energy. Type inf to forbid these labels. You can paste a block of cells.",
               .text = EditableNumber(view.shows_potentials ? Exp(-energy) : energy, 4),
               .width = kCell.x - 4,
               .highlight = entry == used ? title.colour : 0});
      if (event) edit = {TableEdit::Kind::kEntry, index, entry, *event};
    }
  }
  return edit;
}

}  // namespace

std::optional<TableEdit> FactorTables(Ui& ui, const FactorGraph& graph, const TableView& view, const Labelling& state) {
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  std::optional<TableEdit> edit;
  ImVec2 at;
  ImVec2 extent;
  for (size_t index = 0; index < graph.factors.size(); ++index) {
    if (index == kMostShown) break;
    const TableShape shape(ui, graph, graph.factors[index]);
    if (at.x > 0 && at.x + shape.Size().x > width) at = {0, extent.y + kTableGap.y};
    ImGui::PushID(static_cast<int>(index));
    constexpr size_t kAlwaysDrawn = 12;
    if (index < kAlwaysDrawn || ImGui::IsRectVisible(start + at, start + at + shape.Size())) {
      if (auto edited = DrawTable(ui, graph, index, shape, start + at, view, state)) edit = std::move(edited);
    }
    ImGui::PopID();
    extent = ImMax(extent, at + shape.Size());
    at.x += shape.Size().x + kTableGap.x;
  }
  ImGui::SetCursorScreenPos(start);
  ImGui::Dummy(extent);
  if (graph.factors.empty()) Hint(ui, "No tables", "No tables yet. Select variables, and add one.");
  if (graph.factors.size() > kMostShown) Hint(ui, "More tables", "Only the first 2,000 tables are shown.");
  return edit;
}

}  // namespace mrf
