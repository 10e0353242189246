#include "ui/explanation_panel.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "base/text.h"

namespace mrf {
namespace {

constexpr float kNameWidth = 100;
constexpr float kValueWidth = 44;
constexpr float kRowHeight = 24;
constexpr int kMostNumbersInARow = 6;

// One scale for all rows, so that bars can be added by eye. Probabilities have their own.
struct BarScale {
  double low = 0;
  double high = 1e-300;

  explicit BarScale(const Explanation& explanation) {
    for (const Line& line : explanation.lines) {
      for (const double value : line.values) {
        if (!std::isfinite(value) || line.is_probability) continue;
        low = std::min(low, value);
        high = std::max(high, value);
      }
    }
  }
  float Share(const Line& line, double value) const {
    return static_cast<float>(std::clamp(line.is_probability ? value : (value - low) / (high - low), 0.0, 1.0));
  }
};

void DrawValues(const Ui& ui, const Line& line, const BarScale& scale, const ImRect& area, bool with_numbers) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float pitch = area.GetWidth() / static_cast<float>(line.values.size());
  const auto bar = [&](int label, ImU32 colour, float least_width) {
    const float left = area.Min.x + pitch * static_cast<float>(label);
    const float top = area.Max.y - 1 - (area.GetHeight() - 1) * scale.Share(line, line.values[label]);
    list.AddRectFilled({left, top}, {left + std::max(pitch - (pitch > 3 ? 1 : 0), least_width), area.Max.y}, colour);
  };
  if (with_numbers && line.is_result) list.AddRectFilled(area.Min, area.Max, ui.theme.well, 3);
  for (int label = 0; label < std::ssize(line.values) && !with_numbers; ++label)
    bar(label, WithAlpha(ui.theme.muted, line.is_result ? 0.8F : 0.45F), 0);
  if (line.marked >= 0) {
    const float left = area.Min.x + pitch * static_cast<float>(line.marked);
    list.AddRectFilled({left, area.Min.y}, {left + std::max(pitch - 1, 2.0F), area.Max.y},
                       WithAlpha(ui.theme.accent, 0.22F));
    if (!with_numbers) bar(line.marked, ui.theme.accent, 2);
  }
  for (int label = 0; with_numbers && label < std::ssize(line.values); ++label) {
    const ImVec2 corner = area.Min + ImVec2(pitch * static_cast<float>(label), 0);
    const std::string text = FormatNumber(line.values[label], 3);
    const float size =
        std::clamp(ImTrunc(kSmallSize * (pitch - 2) / TextWidth(ui, text, {.size = kSmallSize})), 10.0F, kSmallSize);
    DrawText(ui, {corner, corner + ImVec2(pitch, area.GetHeight())}, kAlignCentre, text,
             {label == line.marked ? ui.theme.accent : ui.theme.text, size, line.is_result});
  }
}

std::string Spoken(const Line& line) {
  constexpr size_t kMostSpoken = 32;
  std::string text;
  for (size_t label = 0; label < std::min(line.values.size(), kMostSpoken); ++label) {
    text += (label > 0 ? "; " : "") + FormatNumber(line.values[label]);
  }
  return line.values.size() > kMostSpoken ? text + "; …" : text;
}

std::optional<int> ValuesRow(Ui& ui, const Line& line, const BarScale& scale) {
  const auto count = static_cast<int>(line.values.size());
  const bool with_numbers = count <= kMostNumbersInARow;
  const bool clicked = ImGui::InvisibleButton(line.name.c_str(), {ImGui::GetContentRegionAvail().x, kRowHeight});
  ui.mirror.Add({.role = "status", .label = line.name, .value = Spoken(line)});
  const ImRect row(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  const ImRect area(row.Min + ImVec2(kNameWidth, 1), row.Max - ImVec2(with_numbers ? 0 : kValueWidth, 0));
  DrawText(ui, {row.Min, area.GetBL()}, kAlignLeft, line.name,
           {line.is_result ? ui.theme.text : ui.theme.muted, kSmallSize, line.is_result});
  DrawValues(ui, line, scale, area, with_numbers);
  if (!with_numbers && line.marked >= 0) {
    DrawText(ui, {area.GetTR(), row.Max}, kAlignRight, FormatNumber(line.values[line.marked], 3),
             {ui.theme.accent, kSmallSize, line.is_result});
  }
  if (!ImGui::IsItemHovered() || !area.Contains(ImGui::GetMousePos())) return std::nullopt;
  const int label = std::min(
      count - 1, static_cast<int>((ImGui::GetMousePos().x - area.Min.x) / area.GetWidth() * static_cast<float>(count)));
  Tooltip(ui, fmt::format("label {}: {}", label, FormatNumber(line.values[label], 6)));
  return clicked ? std::optional(label) : std::nullopt;
}

void LabelAxis(Ui& ui, int count) {
  const ImRect row = Reserve(0, 13);
  const TextStyle style{ui.theme.muted, kSmallSize - 2};
  const bool with_numbers = count <= kMostNumbersInARow;
  const ImRect area(row.Min + ImVec2(kNameWidth, 0), row.Max - ImVec2(with_numbers ? 0 : kValueWidth, 0));
  if (!with_numbers) {
    DrawText(ui, area, kAlignLeft, "0", style);
    DrawText(ui, area, kAlignCentre, "label", style);
    DrawText(ui, area, kAlignRight, std::to_string(count - 1), style);
    return;
  }
  DrawText(ui, row, kAlignLeft, "label", style);
  for (int label = 0; label < count; ++label) {
    const ImVec2 pitch(area.GetWidth() / static_cast<float>(count), 0);
    const ImVec2 corner = area.Min + pitch * static_cast<float>(label);
    DrawText(ui, {corner, corner + ImVec2(pitch.x, 13)}, kAlignCentre, std::to_string(label), style);
  }
}

}  // namespace

std::optional<int> ExplanationLines(Ui& ui, const std::string& name, const Explanation& explanation) {
  ImGui::PushID(name.c_str());
  Paragraph(ui, name, explanation.title, {.bold = true});
  if (!explanation.summary.empty()) Paragraph(ui, name + " rule", explanation.summary, {ui.theme.muted, kSmallSize});
  const BarScale scale(explanation);
  std::optional<int> clicked;
  size_t labels = 0;
  for (const Line& line : explanation.lines) {
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, line.values.empty() ? 4 : 2);
    if (line.values.empty()) {
      Readout(ui, line.name, line.text, {.size = kSmallSize + 1, .bold = line.is_result});
    } else {
      if (std::exchange(labels, line.values.size()) != line.values.size()) LabelAxis(ui, static_cast<int>(labels));
      if (const auto label = ValuesRow(ui, line, scale)) clicked = label;
    }
    ImGui::PopStyleVar();
  }
  ImGui::Dummy({});
  ImGui::PopID();
  return clicked;
}

}  // namespace mrf
