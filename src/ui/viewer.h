// A grid of views that zoom and pan together.
#pragma once

#include <optional>
#include <string>

#include "ui/session.h"
#include "ui/ui.h"
#include "ui/views.h"

namespace mrf {

class Viewer {
 public:
  // Fills the present panel.
  void Draw(Ui& ui, Session& session);

  bool is_zoomed() const { return zoom_ > 1; }
  // Zooms in far enough to read numbers, and keeps the next step in sight.
  void FollowSteps() { following_ = wants_close_up_ = true; }
  void ShowAll();

 private:
  // Where the picture's pixels are on screen, in one view.
  struct Placement {
    ImRect area;
    ImVec2 origin;
    float scale = 1;

    ImVec2 ToScreen(ImVec2 pixel) const { return origin + pixel * scale; }
    ImVec2 ToPixel(ImVec2 screen) const { return (screen - origin) / scale; }
  };

  Placement Place(const ImRect& area);
  void DrawView(Ui& ui, Session& session, const View& view, ImVec2 picture_area);
  void DrawTitle(Ui& ui, const View& view, float width);
  void Interact(Ui& ui, Session& session, const View& view, const Placement& placement);
  void DrawNumbers(const Ui& ui, const View& view, const Placement& placement) const;
  static void DrawMarks(const Ui& ui, const Snapshot& snapshot, const Placement& placement);

  ImVec2 size_;    // of the picture, in its pixels
  ImVec2 centre_;  // the point of the picture in the middle of each view
  float zoom_ = 1;
  float caption_height_ = 0;
  bool following_ = false;
  bool wants_close_up_ = false;
  std::string enlarged_;  // the one view that is shown alone
};

}  // namespace mrf
