#include "ui/table/graph_canvas.h"

#include <fmt/ranges.h>

#include <cmath>

#include "base/text.h"
#include "ui/controls.h"

namespace mrf {
namespace {

constexpr int kMostDrawn = 2000;
constexpr int kMostMirrored = 100;
constexpr size_t kMostLabelledArcs = 40;

ImVec2 Unit(ImVec2 vector) { return vector * ImInvLength(vector, 0); }
ImVec2 Across(ImVec2 vector) { return {-vector.y, vector.x}; }
ImRect Around(ImVec2 centre, ImVec2 half) { return {centre - half, centre + half}; }

class Canvas {
 public:
  Canvas(Ui& ui, const Snapshot& snapshot, TableView& view, const ImRect& box)
      : ui_(ui),
        snapshot_(snapshot),
        graph_(GraphOf(snapshot)),
        view_(view),
        list_(*ImGui::GetWindowDrawList()),
        box_(box),
        radius_(std::clamp(0.2F * std::sqrt(box.GetArea() / static_cast<float>(graph_.size())), 3.0F, 17.0F)),
        area_(box) {
    area_.Expand({-radius_ - 9, -radius_ - 7 - (snapshot.diagram.has_terminals ? 0.18F * box.GetHeight() : 0)});
  }

  void DrawFactors() const {
    for (const Factor& factor : graph_.factors) {
      const ImU32 colour = ColourOf(ui_, factor);
      const ImVec2 half = ImVec2(1, 1) * std::max(1.5F, radius_ / 4);
      if (factor.scope.size() == 2) {
        list_.AddLine(At(factor.scope[0]), At(factor.scope[1]), WithAlpha(colour, 0.7F), radius_ > 8 ? 2 : 1);
      } else if (!factor.scope.empty()) {
        for (const int variable : factor.scope) list_.AddLine(Hub(factor), At(variable), WithAlpha(colour, 0.7F), 1.5F);
        list_.AddRectFilled(Hub(factor) - half, Hub(factor) + half, colour);
      }
    }
    for (size_t i = 1; i < view_.path.size(); ++i)
      list_.AddLine(At(view_.path[i - 1]), At(view_.path[i]), WithAlpha(ui_.theme.accent, 0.5F), 8);
  }

  void DrawArcs() const {
    const std::vector<DrawnArc>& arcs = snapshot_.diagram.arcs;
    for (const bool is_text : {false, true}) {
      for (const DrawnArc& arc : arcs) {
        const ImU32 colour =
            arc.is_cut ? ui_.theme.danger : (arc.is_on_path ? ui_.theme.accent : WithAlpha(ui_.theme.muted, 0.7F));
        const ImVec2 along = Unit(At(arc.to) - At(arc.from));
        const bool is_terminal = std::max(arc.from, arc.to) >= graph_.size();
        const ImVec2 side = Across(along) * (is_terminal ? 0 : 3);
        const ImVec2 tip = At(arc.to) - along * (radius_ + 1) + side;
        if (!is_text) {
          list_.AddLine(At(arc.from) + side, tip - along * 5, colour, arc.is_cut || arc.is_on_path ? 2.5F : 1.2F);
          Arrowhead(tip, along, 8, colour);
        } else if (arcs.size() <= kMostLabelledArcs && (radius_ >= 15 || arc.is_cut || arc.is_on_path) &&
                   !IsOutshone(arc)) {
          Tag(ImLerp(At(arc.from), At(arc.to), 0.5F), FormatNumber(arc.flow, 2) + "/" + FormatNumber(arc.capacity, 2),
              colour | IM_COL32_A_MASK);
        }
      }
    }
    for (const int node : {graph_.size(), graph_.size() + 1}) {
      list_.AddCircleFilled(At(node), std::max(radius_, 9.0F), ui_.theme.text);
      DrawText(ui_, Around(At(node), {12, 12}), kAlignCentre, node == graph_.size() ? "s" : "t",
               {ui_.theme.panel, kBodySize, true});
    }
  }

  void DrawVariable(int variable, int label, CanvasEvents& events) {
    const std::string& name = graph_.variables[variable].name;
    const auto seen = std::ranges::find(graph_.evidence, variable, &Observation::variable);
    const bool is_observed = seen != graph_.evidence.end();
    const bool is_selected = std::ranges::count(view_.selection, variable) > 0;
    const ImVec2 half = ImVec2(1, 1) * std::max(radius_, 5.0F);
    ImGui::PushID(variable);
    ImGui::SetCursorScreenPos(At(variable) - half);
    const std::string help = name + (view_.is_editing ? ": click to select, or drag to move."
                                                      : ": click to observe each label in turn, or drag to move.");
    const bool clicked =
        graph_.size() <= kMostMirrored
            ? Clickable(ui_,
                        {"button", "Variable " + name, is_observed ? fmt::format("observed {}", seen->label) : "", help,
                         true, is_selected},
                        half * 2)
            : ImGui::InvisibleButton("variable", half * 2);
    if (graph_.size() > kMostMirrored) Help(ui_, help);
    ImGui::PopID();
    ClaimDrag();
    const ImGuiIO& io = ImGui::GetIO();
    const bool has_dragged = io.MouseDragMaxDistanceSqr[0] > io.MouseDragThreshold * io.MouseDragThreshold;
    if (ImGui::IsItemActive() && has_dragged)
      view_.places[variable] = ImClamp((io.MousePos - area_.Min) / area_.GetSize(), {0, 0}, {1, 1});
    if (ImGui::IsItemDeactivated() && has_dragged) {
      events.has_moved = true;
    } else if (clicked) {
      events.clicked_variable = variable;
    }

    const Theme& theme = ui_.theme;
    const ImVec2 centre = At(variable);
    if (variable == snapshot_.next_step.variable && !view_.is_editing)
      list_.AddCircleFilled(centre, radius_ + 5, WithAlpha(theme.accent, 0.25F));
    list_.AddCircleFilled(centre, radius_, is_selected ? theme.accent : (is_observed ? theme.muted : theme.panel));
    list_.AddCircle(centre, radius_, is_selected || ImGui::IsItemHovered() ? theme.accent : theme.text, 0,
                    radius_ > 8 ? 1.5F : 1);
    if (radius_ < 9) return;
    DrawText(ui_, Around(centre, half), kAlignCentre, name,
             {is_selected || is_observed ? theme.panel : theme.text, radius_ > 13 ? kBodySize : 12, true});
    if (radius_ > 11)
      Tag(centre + ImVec2(radius_ * 0.9F, radius_ * 0.85F), fmt::format("{}{}", is_observed ? "=" : "", label),
          is_observed ? theme.text : theme.accent);
  }

  void DrawMessage(int number, CanvasEvents& events) {
    const DrawnMessage& message = snapshot_.diagram.messages[number];
    const Factor& factor = graph_.factors[message.factor];
    const bool is_next = number == snapshot_.next_step.message;
    const bool is_clickable = snapshot_.diagram.messages_are_clickable;
    if (radius_ < 9 && !is_next) return;
    const ImVec2 along = Unit(At(message.receiver) - Hub(factor));
    const ImVec2 centre = At(message.receiver) - along * (radius_ + 12);
    const ImU32 colour = is_next ? ui_.theme.accent : ui_.theme.muted;
    std::vector<std::string> values;
    values.reserve(message.values.size());
    for (const double value : message.values)
      values.push_back(FormatNumber(view_.shows_potentials ? std::exp(-value / graph_.temperature) : value, 2));
    std::string senders;
    for (const int variable : factor.scope)
      senders += variable == message.receiver ? "" : graph_.variables[variable].name + " ";
    const std::string name = fmt::format("Message {}→ {}", senders, graph_.variables[message.receiver].name);
    const std::string text = fmt::format("{}", fmt::join(values, ", "));

    ImGui::PushID(-1 - number);
    ImGui::SetCursorScreenPos(centre - ImVec2(9, 9));
    if (Clickable(ui_, {is_clickable ? "button" : "status", name, text, name + ": " + text, is_clickable}, {18, 18}))
      events.clicked_message = number;
    ImGui::PopID();
    if (is_next || is_clickable)
      list_.AddCircleFilled(centre, 9, WithAlpha(ui_.theme.accent, is_next || ImGui::IsItemHovered() ? 0.3F : 0.12F));
    Arrowhead(centre + along * 6, along, 11, colour);
    // Beside the edge, each direction on its own side, where there is room.
    const bool has_room = snapshot_.diagram.messages.size() <= 12 && message.values.size() <= 2;
    if (!has_room && (!is_next || message.values.size() > 4)) return;
    const ImVec2 size(TextWidth(ui_, text, {.size = 12}) / 2 + 6, 11);
    const ImVec2 side = Across(along);
    Tag(Hub(factor) + along * 6 + side * (std::abs(side.x) * size.x + std::abs(side.y) * size.y), text, colour);
  }

 private:
  ImVec2 At(int node) const {
    if (node < graph_.size()) return area_.Min + view_.places[node] * area_.GetSize();
    return {box_.GetCenter().x + (node == graph_.size() ? -0.2F : 0.2F) * box_.GetWidth(),
            node == graph_.size() ? box_.Min.y + 18 : box_.Max.y - 18};
  }

  // Two opposite arcs have room for one label, which goes to the one that matters more.
  bool IsOutshone(const DrawnArc& arc) const {
    const auto rank = [](const DrawnArc& of) {
      return std::tuple(of.is_cut, of.is_on_path, of.flow, of.capacity, of.to);
    };
    return std::ranges::any_of(snapshot_.diagram.arcs, [&](const DrawnArc& other) {
      return other.from == arc.to && other.to == arc.from && rank(other) > rank(arc);
    });
  }

  // Where a factor is drawn.
  ImVec2 Hub(const Factor& factor) const {
    ImVec2 sum;
    for (const int variable : factor.scope) sum += At(variable);
    return factor.scope.size() == 1 ? sum - ImVec2(1, 1) * (radius_ + 1)
                                    : sum / static_cast<float>(factor.scope.size());
  }

  void Arrowhead(ImVec2 tip, ImVec2 along, float length, ImU32 colour) const {
    const ImVec2 base = tip - along * length;
    list_.AddTriangleFilled(base - Across(along) * (length * 0.42F), tip, base + Across(along) * (length * 0.42F),
                            colour);
  }

  void Tag(ImVec2 centre, const std::string& text, ImU32 colour) const {
    const TextStyle style{colour, 12, true};
    const ImVec2 half(TextWidth(ui_, text, style) / 2 + 3, 7);
    const ImRect box = Around(ImClamp(centre, box_.Min + half, box_.Max - half), half);
    list_.AddRectFilled(box.Min, box.Max, WithAlpha(ui_.theme.panel, 0.9F), 5);
    DrawText(ui_, box, kAlignCentre, text, style);
  }

  Ui& ui_;
  const Snapshot& snapshot_;
  const FactorGraph& graph_;
  TableView& view_;
  ImDrawList& list_;
  ImRect box_;
  float radius_;
  ImRect area_;  // where the variables' centres may lie
};

}  // namespace

CanvasEvents GraphCanvas(Ui& ui, const Snapshot& snapshot, const Labelling& state, TableView& view) {
  const FactorGraph& graph = GraphOf(snapshot);
  CanvasEvents events;
  if (graph.size() > kMostDrawn) {
    Paragraph(ui, "Graph", fmt::format("{} variables are too many to draw.", FormatCount(graph.size())),
              {ui.theme.muted});
    return events;
  }
  const ImRect box = Reserve(0, ImGui::GetContentRegionAvail().y);
  ui.mirror.Add({.role = "img",
                 .label = "Graph",
                 .value = fmt::format("{} variables, {} factors", graph.size(), graph.factors.size())});
  Canvas canvas(ui, snapshot, view, box);
  snapshot.diagram.has_terminals ? canvas.DrawArcs() : canvas.DrawFactors();
  for (int variable = 0; variable < graph.size(); ++variable) canvas.DrawVariable(variable, state[variable], events);
  for (int number = 0; number < std::ssize(snapshot.diagram.messages); ++number) canvas.DrawMessage(number, events);
  return events;
}

}  // namespace mrf
