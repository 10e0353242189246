#include "ui/plot.h"

#include <fmt/format.h>

#include <cmath>

#include "base/math.h"
#include "base/text.h"

namespace mrf {
namespace {

struct Axis {
  double low = kInfinity;
  double high = -kInfinity;

  void Include(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
  float Share(double value) const { return static_cast<float>((value - low) / (high - low)); }

  // At most `most` multiples of 1, 2 or 5 times a power of ten.
  std::vector<double> Ticks(float most) const {
    const double rough = (high - low) / std::max(most, 2.0F);
    double step = std::pow(10, std::floor(std::log10(rough)));
    step *= rough > 5 * step ? 10 : (rough > 2 * step ? 5 : (rough > step ? 2 : 1));
    std::vector<double> ticks;
    for (int i = 0; i < 50 && (std::ceil(low / step) + i) * step <= high; ++i)
      ticks.push_back((std::ceil(low / step) + i) * step);
    return ticks;
  }
};

std::string TickText(double value) {
  const double size = std::abs(value);
  if (size >= 1e9) return fmt::format("{:.4g}", value);
  if (size >= 1e6) return FormatNumber(value / 1e6, 6) + "M";
  return size >= 1e4 ? FormatNumber(value / 1e3, 6) + "k" : FormatNumber(value);
}

// Reads upwards.
void DrawUpright(const Ui& ui, ImVec2 centre, const std::string& text, const TextStyle& style) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const int first = list.VtxBuffer.Size;
  centre = ImFloor(centre);
  list.PushClipRect(centre - ImVec2(200, 200), centre + ImVec2(200, 200));
  DrawText(ui, {centre - ImVec2(100, 10), centre + ImVec2(100, 10)}, kAlignCentre, text, style);
  list.CmdBuffer.back().ClipRect = ImGui::GetCurrentWindow()->ClipRect.ToVec4();
  list.PopClipRect();
  ImGui::ShadeVertsTransformPos(&list, first, list.VtxBuffer.Size, centre, 0, -1, centre);
}

}  // namespace

void Plot(Ui& ui, const PlotSpec& spec, float height) {
  const float top = ImGui::GetCursorPosY();
  for (const PlotSeries& series : spec.series) {
    if (series.name.empty()) continue;
    const TextStyle style{series.colour, kSmallSize};
    const float width = TextWidth(ui, series.name, style);
    if (&series != spec.series.data()) Flow(width, 14);
    DrawText(ui, Reserve(std::min(width, ImGui::GetContentRegionAvail().x), 12), kAlignLeft, series.name, style);
  }
  height = std::max(40.0F, height - (ImGui::GetCursorPosY() - top));
  const ImRect box = Reserve(0, height);
  ui.mirror.Add({.role = "img", .label = fmt::format("Plot of {} against {}", spec.y_label, spec.x_label)});
  Axis x;
  Axis y;
  for (const PlotSeries& series : spec.series) {
    for (const PlotPoint& point : series.points) {
      x.Include(point.x);
      if (std::isfinite(point.y)) y.Include(point.y);
    }
  }
  if (x.low > x.high) x.Include(0);
  if (spec.y_from_zero || y.low > y.high) y.Include(0);
  x.Include(x.low + spec.least_x_range);
  y.high += y.high > y.low ? 0.05 * (y.high - y.low) : std::max(1.0, 0.01 * std::abs(y.low));

  const TextStyle small{ui.theme.muted, kSmallSize - 1};
  const std::vector<double> y_ticks = y.Ticks((height - 20) / 18);
  float margin = 20;
  for (const double tick : y_ticks) margin = std::max(margin, TextWidth(ui, TickText(tick), small));
  const ImRect area(box.Min + ImVec2(ImTrunc(margin) + 24, 4), box.Max - ImVec2(4, 17));
  const auto place = [&](PlotPoint point) {
    return area.GetBL() + ImVec2(x.Share(point.x), -y.Share(point.y)) * area.GetSize();
  };
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const double tick : y_ticks) {
    const ImVec2 at = ImFloor(place({x.low, tick}));
    list.AddLine(at, {area.Max.x, at.y}, WithAlpha(ui.theme.line, 0.7F));
    DrawText(ui, {at - ImVec2(margin + 8, 8), at + ImVec2(-6, 8)}, kAlignRight, TickText(tick), small);
  }
  const float label_start = area.Max.x - TextWidth(ui, spec.x_label, small);
  for (const double tick : x.Ticks(area.GetWidth() / 70)) {
    if (spec.x_is_power_of_ten && std::abs(tick - std::round(tick)) > 1e-9) continue;
    const ImVec2 at = ImFloor(place({tick, y.low}));
    list.AddLine(at, at + ImVec2(0, 3), ui.theme.muted);
    if (at.x + 20 < label_start)
      DrawText(ui, {at + ImVec2(-30, 4), at + ImVec2(30, 17)}, kAlignCentre,
               TickText(spec.x_is_power_of_ten ? std::pow(10, std::round(tick)) : tick), small);
  }
  if (spec.x_mark)
    list.AddLine(ImFloor(place({*spec.x_mark, y.low})), ImFloor(place({*spec.x_mark, y.high})), ui.theme.muted);
  list.AddLine(ImFloor(area.GetBL()), ImFloor(area.Max), ui.theme.muted);
  DrawText(ui, {area.GetBL() + ImVec2(0, 4), area.Max + ImVec2(0, 17)}, kAlignRight, spec.x_label, small);
  DrawUpright(ui, {box.Min.x + 6, area.GetCenter().y}, spec.y_label, small);

  for (const PlotSeries& series : spec.series) {
    std::vector<ImVec2> points;
    for (const PlotPoint& point : series.points) {
      if (std::isfinite(point.y)) points.push_back(place(point));
    }
    if (points.empty()) continue;
    list.AddPolyline(points.data(), static_cast<int>(points.size()), series.colour, 0, series.thickness);
    if (!spec.x_mark) list.AddCircleFilled(points.back(), series.thickness + 1.5F, series.colour);
  }
}

}  // namespace mrf
