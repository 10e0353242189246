#include "ui/ui.h"

#include <algorithm>
#include <cctype>

namespace mrf {
namespace {

ImFont* FontOf(const Ui& ui, const TextStyle& style) { return style.bold ? ui.theme.bold : ui.theme.regular; }
ImU32 ColourOf(const Ui& ui, const TextStyle& style) { return style.colour != 0 ? style.colour : ui.theme.text; }

void WrappedText(const Ui& ui, const std::string& text, const TextStyle& style, float wrap_at) {
  ImGui::PushFont(FontOf(ui, style), style.size);
  ImGui::PushStyleColor(ImGuiCol_Text, ColourOf(ui, style));
  ImGui::PushTextWrapPos(wrap_at);
  ImGui::TextUnformatted(text.c_str());
  ImGui::PopTextWrapPos();
  ImGui::PopStyleColor();
  ImGui::PopFont();
}

}  // namespace

float TextWidth(const Ui& ui, std::string_view text, TextStyle style) {
  if (text.empty()) return 0;
  return FontOf(ui, style)->CalcTextSizeA(style.size, FLT_MAX, 0, text.data(), text.data() + text.size()).x;
}

void DrawText(const Ui& ui, const ImRect& box, ImVec2 align, std::string_view text, TextStyle style) {
  std::string shown(text);
  if (TextWidth(ui, text, style) > box.GetWidth() + 1) {
    const char* end = text.data();
    FontOf(ui, style)->CalcTextSizeA(style.size, std::max(1.0F, box.GetWidth() - TextWidth(ui, "…", style)), 0,
                                     text.data(), text.data() + text.size(), &end);
    shown = std::string(text.substr(0, static_cast<size_t>(end - text.data()))) + "…";
  }
  const ImVec2 at = box.Min + (box.GetSize() - ImVec2(TextWidth(ui, shown, style), style.size)) * align;
  ImGui::GetWindowDrawList()->AddText(FontOf(ui, style), style.size, ImFloor(at + ImVec2(0.5F, 0)), ColourOf(ui, style),
                                      shown.c_str());
}

ImRect Reserve(float width, float height) {
  ImGui::Dummy({width > 0 ? width : ImGui::GetContentRegionAvail().x, height});
  return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
}

void Heading(Ui& ui, const std::string& text) {
  const bool is_first = ImGui::GetCursorScreenPos().y <= ImGui::GetCurrentWindow()->DC.CursorStartPos.y;
  std::string capitals = text;
  std::ranges::transform(text, capitals.begin(), [](unsigned char c) { return std::toupper(c); });
  DrawText(ui, Reserve(0, is_first ? 14 : 24), {0, 1}, capitals, {ui.theme.muted, 13, true});
  ui.mirror.Add({.role = "heading", .label = text});
}

void Paragraph(Ui& ui, const std::string& name, const std::string& text, TextStyle style) {
  WrappedText(ui, text, style, 0);
  ui.mirror.Add({.role = "status", .label = name, .value = text});
}

void Hint(Ui& ui, const std::string& name, const std::string& text) {
  Paragraph(ui, name, text, {ui.theme.muted, kSmallSize + 1});
}

void Flow(float width, float gap) {
  ImGui::SameLine(0, gap);
  if (ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
}

void Readout(Ui& ui, const std::string& name, const std::string& value, TextStyle style) {
  const ImRect box = Reserve(0, 18);
  const float name_end =
      std::max(box.Max.x - TextWidth(ui, value, style) - kGap,
               box.Min.x + std::min(TextWidth(ui, name, {.size = kSmallSize + 1}) + 2, 0.4F * box.GetWidth()));
  DrawText(ui, {box.Min, {name_end, box.Max.y}}, kAlignLeft, name,
           {style.bold ? ui.theme.text : ui.theme.muted, kSmallSize + 1, style.bold});
  DrawText(ui, {{name_end + kGap - 1, box.Min.y}, box.Max}, kAlignRight, value, style);
  ui.mirror.Add({.role = "status", .label = name, .value = value});
}

void Tooltip(Ui& ui, const std::string& text) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {10, 7});
  if (ImGui::BeginTooltip()) {
    WrappedText(ui, text, {.size = kSmallSize + 1}, 280);
    ImGui::EndTooltip();
  }
  ImGui::PopStyleVar();
}

void Help(Ui& ui, const std::string& text) {
  const bool has_mouse = ImGui::GetIO().MouseSource != ImGuiMouseSource_TouchScreen;
  if (text.empty() || !has_mouse || !ImGui::IsItemHovered() || ImGui::IsAnyMouseDown()) return;
  // After a click, the user knows what the control does, and the help would cover the result.
  if (GImGui->LastActiveId != 0 && GImGui->LastActiveId == ImGui::GetItemID()) return;
  if (ImGui::IsItemHovered(ImGuiHoveredFlags_DelayNormal | ImGuiHoveredFlags_NoSharedDelay)) {
    Tooltip(ui, text);
  } else {
    ui.wants_frame = true;
  }
}

void ScrollByTouch() {
  const ImGuiIO& io = ImGui::GetIO();
  if (io.MouseSource != ImGuiMouseSource_TouchScreen || !ImGui::IsMouseDragging(ImGuiMouseButton_Left)) return;
  if (ImGui::GetScrollMaxY() <= 0 || !ImGui::GetCurrentWindow()->Rect().Contains(io.MouseClickedPos[0])) return;
  if (GImGui->ActiveId != 0 && ImGui::GetKeyOwner(ImGuiKey_MouseWheelX) == GImGui->ActiveId) return;
  // The finger that began on a button meant to scroll.
  ImGui::ClearActiveID();
  ImGui::SetScrollY(ImGui::GetScrollY() - io.MouseDelta.y);
}

void Panel(Ui& ui, const char* name, ImVec2 size, const std::function<void()>& content, float stacked_height) {
  ImGuiChildFlags flags = ImGuiChildFlags_AlwaysUseWindowPadding;
  if (ui.is_stacked) {
    size = {0, stacked_height};
    if (stacked_height == 0) flags |= ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_AlwaysAutoResize;
  }
  ImGui::PushStyleColor(ImGuiCol_ChildBg, ui.theme.panel);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {14, 12});
  ImGui::BeginChild(name, size, flags, ImGuiWindowFlags_HorizontalScrollbar);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  // Content that is scrolled out of sight is still laid out, so that the mirror is whole.
  ImGui::GetCurrentWindow()->SkipItems = false;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {kGap, 6});
  content();
  ScrollByTouch();
  ImGui::PopStyleVar();
  ImGui::EndChild();
}

}  // namespace mrf
