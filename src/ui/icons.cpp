#include "ui/icons.h"

#include <initializer_list>
#include <numbers>

namespace mrf {

void DrawIcon(Icon icon, ImVec2 centre, ImU32 colour) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto path = [&](std::initializer_list<ImVec2> points) {
    for (const ImVec2& point : points) list.PathLineTo(centre + point);
  };
  const auto stroke = [&](std::initializer_list<ImVec2> points) {
    path(points);
    list.PathStroke(colour, 0, 1.5F);
  };
  const auto fill = [&](std::initializer_list<ImVec2> points) {
    path(points);
    list.PathFillConvex(colour);
  };
  const auto bar = [&](float left, float right) {
    list.AddRectFilled(centre + ImVec2(left, -5), centre + ImVec2(right, 5), colour);
  };
  constexpr float kQuarterTurn = std::numbers::pi_v<float> / 2;
  switch (icon) {
    case Icon::kNone:
      return;
    case Icon::kPlay:
      return fill({{-4, -6}, {6, 0}, {-4, 6}});
    case Icon::kPause:
      bar(-4, -1);
      return bar(2, 5);
    case Icon::kBack:
      return fill({{4, -5}, {4, 5}, {-5, 0}});
    case Icon::kReset:
      bar(-6, -4);
      return fill({{5, -5}, {5, 5}, {-4, 0}});
    case Icon::kOpened:
      return stroke({{-4, -2}, {0, 2}, {4, -2}});
    case Icon::kClosed:
      return stroke({{-2, -4}, {2, 0}, {-2, 4}});
    case Icon::kClose:
      stroke({{-4, -4}, {4, 4}});
      return stroke({{-4, 4}, {4, -4}});
    case Icon::kTheme:
      list.AddCircle(centre, 7, colour, 0, 1.5F);
      list.PathArcTo(centre, 7, -kQuarterTurn, kQuarterTurn);
      return list.PathFillConvex(colour);
    case Icon::kEnlarge:
      stroke({{0, -5}, {5, -5}, {5, 0}});
      return stroke({{-5, 0}, {-5, 5}, {0, 5}});
    case Icon::kShrink:
      stroke({{1, -6}, {1, -1}, {6, -1}});
      return stroke({{-6, 1}, {-1, 1}, {-1, 6}});
    case Icon::kSwap:
      stroke({{-3, 5}, {-3, -5}, {-6, -2}});
      return stroke({{3, -5}, {3, 5}, {6, 2}});
  }
}

}  // namespace mrf
