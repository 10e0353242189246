#include "ui/controls.h"

#include <algorithm>

namespace mrf {
namespace {

float WidthOr(float width) { return width > 0 ? width : ImGui::GetContentRegionAvail().x; }
ImRect LastBox() { return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}; }
ImRect Inset(ImRect box, float left, float right) { return {box.Min + ImVec2(left, 0), box.Max - ImVec2(right, 0)}; }

void Fill(const ImRect& box, ImU32 colour) {
  ImGui::GetWindowDrawList()->AddRectFilled(box.Min, box.Max, colour, kRounding);
}
void Outline(const ImRect& box, ImU32 colour) {
  ImGui::GetWindowDrawList()->AddRect(box.Min, box.Max, colour, kRounding);
}

void ShowHover(const Ui& ui, bool enabled) {
  if (enabled && ImGui::IsItemHovered())
    Fill(LastBox(), WithAlpha(ui.theme.text, ImGui::IsItemActive() ? 0.14F : 0.07F));
}

}  // namespace

bool Clickable(Ui& ui, ControlRecord record, ImVec2 size) {
  const bool enabled = record.enabled;
  const bool pressed = ImGui::InvisibleButton(record.label.c_str(), ImMax(size, {1, 1}));
  if (enabled && ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  const std::string help = record.help;
  const bool activated = ui.mirror.Add(std::move(record)).has_value();
  Help(ui, help);
  return enabled && (pressed || activated);
}

bool Button(Ui& ui, const ButtonSpec& spec) {
  const Theme& theme = ui.theme;
  const std::string text = spec.text.value_or(spec.label);
  const bool is_primary = spec.look == Look::kPrimary && spec.enabled;
  TextStyle style{.colour = spec.look == Look::kQuiet ? theme.muted : theme.text,
                  .bold = is_primary || spec.role == "tab"};
  if (spec.selected) style.colour = theme.accent;
  if (is_primary) style.colour = theme.on_accent;
  if (!spec.enabled) style.colour = WithAlpha(theme.muted, 0.5F);
  const float icon_width = spec.icon == Icon::kNone ? 0 : (text.empty() ? 14 : 20);
  const float content = icon_width + TextWidth(ui, text, style);
  const float width = spec.width > 0 ? spec.width : ImTrunc(content) + (text.empty() ? 14 : 20);

  const bool clicked = Clickable(
      ui,
      {.role = spec.role, .label = spec.label, .help = spec.help, .enabled = spec.enabled, .selected = spec.selected},
      {width, spec.height});
  const ImRect box = LastBox();
  if (is_primary || spec.look != Look::kQuiet) Fill(box, is_primary ? theme.accent : theme.well);
  if (spec.selected) Fill(box, WithAlpha(theme.accent, 0.15F));
  ShowHover(ui, spec.enabled);
  const float left = ImTrunc(std::max(2.0F, (width - content) / 2));
  DrawIcon(spec.icon, {box.Min.x + left + 7, box.GetCenter().y}, style.colour);
  DrawText(ui, Inset(box, left + icon_width, 1), kAlignLeft, text, style);
  return clicked;
}

std::optional<int> Segments(Ui& ui, const std::string& label, const std::vector<Choice>& choices, int chosen,
                            float width) {
  width = WidthOr(width);
  const ImVec2 origin = ImGui::GetCursorScreenPos();
  Fill({origin, origin + ImVec2(width, kControlHeight)}, ui.theme.well);
  float spare = width;
  for (const Choice& choice : choices) spare -= TextWidth(ui, choice.title);
  std::optional<int> picked;
  for (int i = 0; i < std::ssize(choices); ++i) {
    if (i > 0) ImGui::SameLine(0, 0);
    const Choice& choice = choices[i];
    const bool clicked =
        Button(ui, {.label = label + ": " + choice.title,
                    .help = choice.help,
                    .text = choice.title,
                    .look = Look::kQuiet,
                    .width = ImTrunc(TextWidth(ui, choice.title) + spare / static_cast<float>(choices.size())),
                    .enabled = choice.enabled,
                    .selected = i == chosen,
                    .role = "radio"});
    if (clicked && i != chosen) picked = i;
  }
  return picked;
}

std::optional<int> Menu(Ui& ui, const std::string& label, const std::string& help, const std::vector<Choice>& choices,
                        const std::string& shown, float width) {
  const bool clicked =
      Clickable(ui, {.role = "button", .label = label, .value = shown, .help = help}, {WidthOr(width), kControlHeight});
  const ImRect box = LastBox();
  Fill(box, ui.theme.well);
  ShowHover(ui, true);
  DrawText(ui, Inset(box, 10, 24), kAlignLeft, shown);
  DrawIcon(Icon::kOpened, {box.Max.x - 14, box.GetCenter().y}, ui.theme.muted);
  if (clicked) ImGui::OpenPopup(label.c_str());
  if (!ImGui::IsPopupOpen(label.c_str())) return std::nullopt;

  constexpr float kPadding = 5;
  ImVec2 size(box.GetWidth(), static_cast<float>(choices.size()) * kControlHeight + 2 * kPadding);
  for (const Choice& choice : choices) size.x = std::max(size.x, TextWidth(ui, choice.title) + 30);
  size = ImMin(size, ImGui::GetIO().DisplaySize);
  ImGui::SetNextWindowPos(ImMin(box.GetBL() + ImVec2(0, 2), ImGui::GetIO().DisplaySize - size));
  ImGui::SetNextWindowSize(size);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {kPadding, kPadding});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  std::optional<int> picked;
  if (ImGui::BeginPopup(label.c_str())) {
    for (int i = 0; i < std::ssize(choices); ++i) {
      const auto& [title, choice_help, enabled] = choices[i];
      const bool is_chosen = title == shown;
      if (Clickable(ui,
                    {.role = "option", .label = title, .help = choice_help, .enabled = enabled, .selected = is_chosen},
                    {WidthOr(0), kControlHeight})) {
        picked = i;
      }
      ShowHover(ui, enabled);
      DrawText(ui, Inset(LastBox(), 6, 0), kAlignLeft, title,
               {is_chosen ? ui.theme.accent : WithAlpha(ui.theme.text, enabled ? 1 : 0.4F)});
    }
    if (picked || ImGui::IsKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar(2);
  return picked;
}

std::optional<int> Choose(Ui& ui, const std::string& label, const std::string& help, const std::vector<Choice>& choices,
                          int chosen) {
  float width = 0;
  for (const Choice& choice : choices) width += TextWidth(ui, choice.title) + 8;
  return width <= WidthOr(0) ? Segments(ui, label, choices, chosen)
                             : Menu(ui, label, help, choices, choices[chosen].title);
}

bool EnlargeButton(Ui& ui, const std::string& name, bool is_alone) {
  return Button(ui, {.label = is_alone ? "Show all views" : "Enlarge " + name,
                     .help = is_alone ? "Show all the views again." : "Show this view alone.",
                     .text = "",
                     .icon = is_alone ? Icon::kShrink : Icon::kEnlarge,
                     .look = Look::kQuiet,
                     .width = kSmallButtonSize,
                     .height = kSmallButtonSize});
}

void ClaimDrag() {
  // Ownership of the sideways wheel, which nothing uses, marks the item for ScrollByTouch.
  if (ImGui::IsItemActive()) ImGui::SetKeyOwner(ImGuiKey_MouseWheelX, ImGui::GetItemID());
}

std::optional<float> Slider(Ui& ui, const SliderSpec& spec) {
  constexpr float kKnob = 7;
  ImGui::InvisibleButton((spec.label + " slider").c_str(), {std::max(WidthOr(spec.width), 4 * kKnob), kControlHeight});
  ClaimDrag();
  const ImRect track = Inset(LastBox(), kKnob, kKnob);
  std::optional<float> moved;
  if (ImGui::IsItemActive()) moved = ImSaturate((ImGui::GetMousePos().x - track.Min.x) / track.GetWidth());
  const auto event = ui.mirror.Add(
      {.role = "slider", .label = spec.label, .value = spec.value, .help = spec.help, .fraction = spec.fraction});
  if (event && event->kind == ControlEvent::Kind::kNudge) {
    moved = ImSaturate(spec.fraction + (event->text == "up" ? spec.nudge : -spec.nudge));
  }
  Help(ui, spec.help);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 knob(ImLerp(track.Min.x, track.Max.x, ImSaturate(spec.fraction)), track.GetCenter().y);
  list.AddRectFilled({track.Min.x, knob.y - 2}, {track.Max.x, knob.y + 2}, ui.theme.line, 2);
  list.AddRectFilled({track.Min.x, knob.y - 2}, {knob.x, knob.y + 2}, ui.theme.accent, 2);
  if (ImGui::IsItemHovered() || ImGui::IsItemActive())
    list.AddCircleFilled(knob, kKnob + 4, WithAlpha(ui.theme.accent, 0.2F));
  list.AddCircleFilled(knob, kKnob, ui.theme.accent);
  return moved;
}

std::optional<ControlEvent> TextField(Ui& ui, const FieldSpec& spec) {
  const ImRect box = Reserve(spec.width, kControlHeight);
  Fill(box, ui.theme.well);
  if (spec.highlight != 0) Fill(box, WithAlpha(spec.highlight, 0.2F));
  Outline(box, spec.highlight != 0 ? spec.highlight : ui.theme.line);
  const bool is_long = TextWidth(ui, spec.text) > box.GetWidth() - 6;
  DrawText(ui, Inset(box, 2, 2), kAlignCentre, spec.text,
           {.size = is_long ? kSmallSize - 1 : kBodySize, .bold = spec.highlight != 0});
  auto event = ui.mirror.Add(
      {.role = "textbox", .label = spec.label, .value = spec.text, .help = spec.help, .selected = spec.highlight != 0});
  Help(ui, spec.help);
  return event;
}

bool Fold(Ui& ui, const std::string& label, const std::string& text, const std::string& help) {
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  const ImGuiID id = ImGui::GetID(label.c_str());
  const bool open = storage.GetBool(id);
  if (Clickable(ui, {.role = "button", .label = label, .value = open ? "open" : "closed", .help = help},
                {WidthOr(0), 20})) {
    storage.SetBool(id, !open);
  }
  const ImRect box = LastBox();
  const ImU32 colour = ImGui::IsItemHovered() ? ui.theme.text : ui.theme.muted;
  DrawIcon(open ? Icon::kOpened : Icon::kClosed, {box.Min.x + 5, box.GetCenter().y}, colour);
  DrawText(ui, Inset(box, 16, 0), kAlignLeft, text, {colour, kSmallSize + 1});
  return open;
}

void FormLabel(Ui& ui, const std::string& label, const std::string& help) {
  DrawText(ui, Reserve(kLabelWidth, kControlHeight), kAlignLeft, label, {.size = kSmallSize + 1});
  Help(ui, help);
  ImGui::SameLine(0, 2);
}

}  // namespace mrf
