// What every panel draws with, and the text and layout that they share.
#pragma once

#include <imgui.h>
#include <imgui_internal.h>

#include <functional>
#include <string>
#include <string_view>

#include "ui/host.h"
#include "ui/mirror.h"
#include "ui/theme.h"

namespace mrf {

struct Ui {
  Host& host;
  Theme theme;
  Mirror mirror;
  bool is_stacked = false;   // on a narrow screen, panels follow each other down one scrolling page
  bool wants_frame = false;  // something will change without further input
};

struct TextStyle {
  ImU32 colour = 0;  // the theme's text colour
  float size = kBodySize;
  bool bold = false;
};

inline constexpr ImVec2 kAlignLeft{0, 0.5F};
inline constexpr ImVec2 kAlignCentre{0.5F, 0.5F};
inline constexpr ImVec2 kAlignRight{1, 0.5F};

float TextWidth(const Ui& ui, std::string_view text, TextStyle style = {});
// One line within a rectangle, cut short with an ellipsis if need be. It takes no part in the layout.
void DrawText(const Ui& ui, const ImRect& box, ImVec2 align, std::string_view text, TextStyle style = {});
// Takes space in the layout, and returns it. A width of 0 is all that is left of the line.
ImRect Reserve(float width, float height);

void Heading(Ui& ui, const std::string& text);
// Wrapped text, mirrored under `name`.
void Paragraph(Ui& ui, const std::string& name, const std::string& text, TextStyle style = {});
// A paragraph in the quieter colour.
void Hint(Ui& ui, const std::string& name, const std::string& text);
// Stays on the line if an item this wide fits.
void Flow(float width, float gap = kGap);
// A name on the left and a value on the right.
void Readout(Ui& ui, const std::string& name, const std::string& value, TextStyle style = {});
// Shows a sentence of help once the pointer has rested on the last item.
void Help(Ui& ui, const std::string& text);
void Tooltip(Ui& ui, const std::string& text);

// A rounded panel that scrolls if it must. When panels are stacked, it is as wide as the page and, unless
// `stacked_height` is set, as tall as its content.
void Panel(Ui& ui, const char* name, ImVec2 size, const std::function<void()>& content, float stacked_height = 0);
// Lets a finger drag the present window's content.
void ScrollByTouch();

}  // namespace mrf
