// A record of every control on screen. The page mirrors it as DOM elements, which screen readers, the keyboard and the
// browser tests use, and which do all text entry.
#pragma once

#include <imgui.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace mrf {

struct ControlRecord {
  std::string role;  // button, tab, radio, option, slider, textbox, status, alert, heading or img
  std::string label;
  std::string value;
  std::string help;
  bool enabled = true;
  bool selected = false;
  float fraction = 0;  // of a slider

  // Filled in by Mirror::Add.
  ImGuiID id = 0;
  ImVec2 min;
  ImVec2 max;
  bool reachable = true;  // a pointer can get at it: it is not scrolled away or under a menu
};

// What someone did to a mirrored control.
struct ControlEvent {
  enum class Kind { kActivate, kTyping, kCommit, kNudge, kFocus };
  Kind kind = Kind::kActivate;
  std::string text;
};

class Mirror {
 public:
  void BeginFrame();
  // For the last ImGui item. Returns what was done to it since the last frame.
  std::optional<ControlEvent> Add(ControlRecord record);
  void Receive(ImGuiID id, ControlEvent event);
  bool has_events() const { return !waiting_.empty(); }
  std::string ToJson() const;

 private:
  std::vector<ControlRecord> records_;
  std::map<ImGuiID, int> uses_;
  // One event a frame, so that each sees what the one before did.
  std::vector<std::pair<ImGuiID, ControlEvent>> waiting_;
  std::optional<std::pair<ImGuiID, ControlEvent>> present_;
};

}  // namespace mrf
