#pragma once

#include <imgui.h>

#include <array>

namespace mrf {

inline constexpr float kBodySize = 16;
inline constexpr float kSmallSize = 14;
inline constexpr float kControlHeight = 28;
inline constexpr float kGap = 8;
inline constexpr float kRounding = 6;

struct Theme {
  ImU32 page;
  ImU32 panel;
  ImU32 well;  // the inside of a control
  ImU32 line;
  ImU32 text;
  ImU32 muted;
  ImU32 accent;
  ImU32 on_accent;
  ImU32 likelihood;
  ImU32 prior;
  ImU32 danger;
  ImFont* regular = nullptr;
  ImFont* bold = nullptr;

  // For curves that have no colour of their own.
  ImU32 Series(size_t index) const { return std::array{accent, likelihood, prior, danger, text, muted}[index % 6]; }

  // Also styles the present ImGui context.
  void SetDark(bool dark);
  void LoadFonts();
};

ImU32 WithAlpha(ImU32 colour, float alpha);

}  // namespace mrf
