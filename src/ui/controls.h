// Thin wrappers over ImGui that give every control the page's look, a sentence of help and a place in the mirror.
// A width of 0 is the control's natural width for a button, and the rest of the line otherwise.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ui/icons.h"
#include "ui/ui.h"

namespace mrf {

enum class Look { kPlain, kPrimary, kQuiet };

struct ButtonSpec {
  std::string label;
  std::string help;
  std::optional<std::string> text;  // what is drawn, if not the label
  Icon icon = Icon::kNone;
  Look look = Look::kPlain;
  float width = 0;
  float height = kControlHeight;
  bool enabled = true;
  bool selected = false;
  std::string role = "button";
};
bool Button(Ui& ui, const ButtonSpec& spec);

// An area that the caller draws. Returns whether it was clicked.
bool Clickable(Ui& ui, ControlRecord record, ImVec2 size);

struct Choice {
  std::string title;
  std::string help;
  bool enabled = true;
};
// Both return the newly chosen index.
std::optional<int> Segments(Ui& ui, const std::string& label, const std::vector<Choice>& choices, int chosen,
                            float width = 0);
std::optional<int> Menu(Ui& ui, const std::string& label, const std::string& help, const std::vector<Choice>& choices,
                        const std::string& shown, float width = 0);

// Segments if they fit the line, else a menu.
std::optional<int> Choose(Ui& ui, const std::string& label, const std::string& help, const std::vector<Choice>& choices,
                          int chosen);

// Shows one thing alone, or everything again.
inline constexpr float kSmallButtonSize = 22;
bool EnlargeButton(Ui& ui, const std::string& name, bool is_alone);

struct SliderSpec {
  std::string label;
  std::string help;
  std::string value;  // as it is spoken
  float fraction = 0;
  float nudge = 0.05F;  // for an arrow key
  float width = 0;
};
// Returns the new fraction.
std::optional<float> Slider(Ui& ui, const SliderSpec& spec);

struct FieldSpec {
  std::string label;
  std::string help;
  std::string text;
  float width = 0;
  ImU32 highlight = 0;
};
// The typing itself happens in the mirrored element.
std::optional<ControlEvent> TextField(Ui& ui, const FieldSpec& spec);

// A heading that opens and closes. Returns whether it is open.
bool Fold(Ui& ui, const std::string& label, const std::string& text,
          const std::string& help = "Options that are seldom needed.");

// Starts a line of a form.
inline constexpr float kLabelWidth = 84;
void FormLabel(Ui& ui, const std::string& label, const std::string& help);

// Keeps a finger's drag on the active item from scrolling the page.
void ClaimDrag();

}  // namespace mrf
