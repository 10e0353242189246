#include "ui/viewer.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "base/text.h"
#include "ui/controls.h"

namespace mrf {
namespace {

constexpr float kTitleHeight = 22;
constexpr float kLegendHeight = 20;
constexpr float kColumnGap = 14;
constexpr float kPixelSizeForNumbers = 24;
constexpr float kLargestPixelSize = 64;

ImVec2 Centre(Pixel pixel) { return {static_cast<float>(pixel.x) + 0.5F, static_cast<float>(pixel.y) + 0.5F}; }
float FitScale(ImVec2 picture, ImVec2 area) { return std::min(area.x / picture.x, area.y / picture.y); }

void DrawLegend(Ui& ui, const View& view, const ImRect& box) {
  constexpr float kRampWidth = 90;
  const TextStyle style{ui.theme.muted, kSmallSize - 1};
  const std::string low = FormatNumber(view.layer.low, 3);
  const std::string high = FormatNumber(view.layer.high, 3);
  const float ramp_width = std::min(kRampWidth, box.GetWidth() / 4);
  const ImVec2 end(box.Max.x - TextWidth(ui, high, style) - 5, box.GetCenter().y + 4);
  const ImVec2 begin = end - ImVec2(ramp_width, 8);
  const float text_end = begin.x - 5;
  ui.host.DrawPicture(*ImGui::GetWindowDrawList(),
                      {.layer = {.colours = view.layer.colours}, .screen_min = begin, .screen_max = end});
  ImGui::GetWindowDrawList()->AddRect(begin, end, ui.theme.line);
  DrawText(ui, {box.Min, {text_end - TextWidth(ui, low, style) - 4, box.Max.y}}, kAlignLeft, view.legend, style);
  DrawText(ui, {box.Min, {text_end, box.Max.y}}, kAlignRight, low, style);
  DrawText(ui, box, kAlignRight, high, style);
}

}  // namespace

void Viewer::ShowAll() {
  zoom_ = 1;
  following_ = false;
}

void Viewer::Draw(Ui& ui, Session& session) {
  const GridMrf& model = *ModelAs<GridMrf>(session.snapshot()->problem->model);
  const ImVec2 size(static_cast<float>(model.width), static_cast<float>(model.height));
  if (std::exchange(size_, size) != size) ShowAll();
  if (const auto& step = session.snapshot()->next_step.from; following_ && step) centre_ = Centre(*step);

  std::vector<View> views = ViewsOf(session.snapshot());
  if (std::ranges::count(views, enlarged_, &View::name) == 0) enlarged_.clear();
  std::erase_if(views, [&](const View& view) { return !enlarged_.empty() && view.name != enlarged_; });

  // As many columns as make the pictures largest.
  const auto count = static_cast<int>(views.size());
  const ImVec2 room = ImGui::GetContentRegionAvail();
  // Narrow views give the caption a line of its own.
  caption_height_ = count > 4 || (ui.is_stacked && count > 1) ? 16 : 0;
  const ImVec2 trim(kColumnGap, kTitleHeight + caption_height_ + kLegendHeight);
  const auto cell_for = [&](int columns) {
    const ImVec2 cells(static_cast<float>(columns), static_cast<float>(DivideRoundingUp(count, columns)));
    const ImVec2 cell = (room + ImVec2(kColumnGap, 0)) / cells - trim;
    return ImMax(ImFloor({cell.x, ui.is_stacked ? std::min(cell.x * size.y / size.x, 2 * cell.x) : cell.y}), {16, 16});
  };
  int columns = ui.is_stacked ? std::min(count, 2) : 1;
  for (int tried = 2; tried <= count && !ui.is_stacked; ++tried) {
    if (FitScale(size, cell_for(tried)) > FitScale(size, cell_for(columns))) columns = tried;
  }
  ImVec2 cell = cell_for(columns);
  // At rest a view hugs its picture, as far as its title allows; zoomed in, it takes all the room.
  constexpr float kNarrowest = 250;
  if (!is_zoomed()) cell = ImMin(cell, ImMax(ImFloor(size * FitScale(size, cell)), {kNarrowest, 16}));

  const ImVec2 pitch = cell + trim;
  const ImVec2 used =
      pitch * ImVec2(static_cast<float>(columns), static_cast<float>(DivideRoundingUp(count, columns))) -
      ImVec2(kColumnGap, 0);
  const ImVec2 start =
      ImGui::GetCursorPos() + ImFloor(ImMax((room - used) * ImVec2(0.5F, ui.is_stacked ? 0 : 0.5F), {0, 0}));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  for (int i = 0; i < count; ++i) {
    const auto [row, column] = std::div(i, columns);
    ImGui::SetCursorPos(start + pitch * ImVec2(static_cast<float>(column), static_cast<float>(row)));
    ImGui::BeginGroup();
    DrawView(ui, session, views[i], cell);
    ImGui::EndGroup();
  }
  ImGui::PopStyleVar();
}

Viewer::Placement Viewer::Place(const ImRect& area) {
  const float fit = FitScale(size_, area.GetSize());
  if (std::exchange(wants_close_up_, false)) zoom_ = std::max(1.01F, 1.4F * kPixelSizeForNumbers / fit);
  zoom_ = std::clamp(zoom_, 1.0F, std::max(1.01F, kLargestPixelSize / fit));
  const float scale = fit * zoom_;
  const ImVec2 half = ImMin(area.GetSize() / scale, size_) / 2;
  centre_ = ImClamp(centre_, half, size_ - half);
  return {area, area.GetCenter() - centre_ * scale, scale};
}

void Viewer::DrawTitle(Ui& ui, const View& view, float width) {
  const ImRect title = Reserve(width - kTitleHeight, kTitleHeight);
  const TextStyle style{.size = kSmallSize + 1, .bold = true};
  DrawText(ui, title, kAlignLeft, view.name, style);
  const ImRect below(title.GetBL() - ImVec2(0, 2), title.GetBL() + ImVec2(width, caption_height_ - 2));
  const ImRect beside(title.Min + ImVec2(TextWidth(ui, view.name, style) + kGap, 0), title.Max);
  DrawText(ui, caption_height_ > 0 ? below : beside, kAlignLeft, view.caption, {ui.theme.muted, kSmallSize});
  if (!view.caption.empty()) ui.mirror.Add({.role = "status", .label = view.name + " caption", .value = view.caption});
  ImGui::SameLine();
  const bool is_alone = !enlarged_.empty();
  if (EnlargeButton(ui, view.name, is_alone)) enlarged_ = is_alone ? "" : view.name;
  Reserve(width, caption_height_);
}

void Viewer::DrawView(Ui& ui, Session& session, const View& view, ImVec2 picture_area) {
  DrawTitle(ui, view, picture_area.x);
  ImGui::InvisibleButton(view.name.c_str(), picture_area);
  const ImRect area(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  ui.mirror.Add(
      {.role = "img", .label = view.name, .value = fmt::format("{}×{}, zoom {:.1f}", size_.x, size_.y, zoom_)});
  Interact(ui, session, view, Place(area));
  const Placement placement = Place(area);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(area.Min, area.Max, ui.theme.well);
  ImRect shown(placement.origin, placement.ToScreen(size_));
  shown.ClipWithFull(area);
  ui.host.DrawPicture(list, {view.layer, static_cast<int>(size_.x), static_cast<int>(size_.y), shown.Min, shown.Max,
                             placement.ToPixel(shown.Min), placement.ToPixel(shown.Max)});
  list.PushClipRect(area.Min, area.Max, true);
  if (placement.scale >= kPixelSizeForNumbers) DrawNumbers(ui, view, placement);
  DrawMarks(ui, *session.snapshot(), placement);
  list.PopClipRect();
  const ImRect legend = Reserve(picture_area.x, kLegendHeight);
  if (!view.legend.empty()) DrawLegend(ui, view, legend);
}

void Viewer::Interact(Ui& ui, Session& session, const View& view, const Placement& placement) {
  const ImGuiIO& io = ImGui::GetIO();
  const ImVec2 pointed = placement.ToPixel(io.MousePos);
  const bool has_dragged = io.MouseDragMaxDistanceSqr[0] > io.MouseDragThreshold * io.MouseDragThreshold;
  if (is_zoomed()) ClaimDrag();
  if (ImGui::IsItemActive() && has_dragged && is_zoomed()) {
    centre_ -= io.MouseDelta / placement.scale;
    following_ = false;
  }
  if (!ImGui::IsItemHovered()) return;
  ImGui::SetItemKeyOwner(ImGuiKey_MouseWheelY);
  if (io.MouseWheel != 0) {
    const float largest = std::max(1.0F, kLargestPixelSize / placement.scale);
    const float factor = std::clamp(std::pow(1.3F, io.MouseWheel), 1 / zoom_, largest);
    zoom_ = zoom_ * factor < 1.001F ? 1 : zoom_ * factor;
    centre_ = pointed + (centre_ - pointed) / factor;
    following_ = false;
  }
  if (!ImRect({0, 0}, size_).Contains(pointed)) return;
  const Pixel pixel{static_cast<int>(pointed.x), static_cast<int>(pointed.y)};
  if (ImGui::IsItemDeactivated() && !has_dragged) session.SetProbe({pixel, session.probe().label});
  const auto value = view.ValueAt(pixel.y * static_cast<int>(size_.x) + pixel.x);
  if (value && io.MouseSource != ImGuiMouseSource_TouchScreen && !ImGui::IsItemActive()) {
    Tooltip(ui, fmt::format("{}: {}", PixelName(pixel), std::isnan(*value) ? "unknown" : FormatNumber(*value, 3)));
  }
}

void Viewer::DrawNumbers(const Ui& ui, const View& view, const Placement& placement) const {
  const ImVec2 first = ImMax(placement.ToPixel(placement.area.Min), {0, 0});
  const ImVec2 last = ImMin(placement.ToPixel(placement.area.Max), size_ - ImVec2(1, 1));
  for (int y = static_cast<int>(first.y); y <= static_cast<int>(last.y); ++y) {
    for (int x = static_cast<int>(first.x); x <= static_cast<int>(last.x); ++x) {
      const auto value = view.ValueAt(y * static_cast<int>(size_.x) + x);
      if (!value || std::isnan(*value)) continue;
      const PictureLayer& layer = view.layer;
      const float share =
          layer.colours == ColourMap::kPhoto ? *value / 255 : (*value - layer.low) / (layer.high - layer.low);
      const bool is_light = layer.colours == ColourMap::kDiverging ? std::abs(share - 0.5F) < 0.3F : share > 0.55F;
      const ImVec2 centre = placement.ToScreen(Centre({x, y}));
      DrawText(ui, {centre - ImVec2(30, 10), centre + ImVec2(30, 10)}, kAlignCentre,
               FormatNumber(std::round(*value * 10.0) / 10, 2),
               {is_light ? IM_COL32_BLACK : IM_COL32_WHITE, kSmallSize - 1});
    }
  }
}

// White on black, which shows on any colour map.
void Viewer::DrawMarks(const Ui& ui, const Snapshot& snapshot, const Placement& placement) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float half = std::max(placement.scale / 2, 4.0F);
  const Explanation& step = snapshot.next_step;
  for (const bool is_outline : {true, false}) {
    const ImU32 colour = is_outline ? IM_COL32(0, 0, 0, 200) : IM_COL32_WHITE;
    const float thickness = is_outline ? 4 : 2;
    if (snapshot.pixel.from) {
      const ImVec2 centre = placement.ToScreen(Centre(*snapshot.pixel.from));
      list.AddRect(centre - ImVec2(half, half), centre + ImVec2(half, half),
                   is_outline ? IM_COL32_WHITE : ui.theme.accent, 0, 0, thickness);
    }
    if (!step.from) continue;
    const ImVec2 centre = placement.ToScreen(Centre(*step.from));
    list.AddCircle(centre, half, colour, 0, thickness);
    if (!step.to) continue;
    ImVec2 along = Centre(*step.to) - Centre(*step.from);
    along *= ImInvLength(along, 1);
    const ImVec2 across(-along.y, along.x);
    const ImVec2 base = centre + along * (half + 1);
    const float spread = is_outline ? 6.5F : 4.5F;
    list.AddTriangleFilled(base - across * spread, base + along * (1.8F * spread), base + across * spread, colour);
  }
}

}  // namespace mrf
