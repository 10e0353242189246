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
  ImU32 page = 0;
  ImU32 panel = 0;
  ImU32 well = 0;  // the inside of a control
  ImU32 line = 0;
  ImU32 text = 0;
  ImU32 muted = 0;
  ImU32 accent = 0;
  ImU32 on_accent = 0;
  ImU32 likelihood = 0;
  ImU32 prior = 0;
  ImU32 danger = 0;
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
