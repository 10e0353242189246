// What the panels need from the window that they run in.
#pragma once

#include <imgui.h>

#include <memory>
#include <string>
#include <variant>

#include "base/image.h"
#include "model/energy.h"

namespace mrf {

// The shaders number them the same way.
enum class ColourMap { kPhoto, kGrey, kSequential, kDiverging };

// With no data, a picture is its colour map from left to right, for a legend.
using PictureData = std::variant<std::monostate, std::shared_ptr<const Image>, std::shared_ptr<const Plane>,
                                 std::shared_ptr<const Labelling>>;

struct PictureLayer {
  PictureData data;
  ColourMap colours = ColourMap::kPhoto;
  float scale = 1;                     // value = scale · data − minus
  std::shared_ptr<const Plane> minus;  // may be null
  float low = 0;                       // the values at the two ends of the colour map
  float high = 1;
};

struct PictureDraw {
  PictureLayer layer;
  int width = 1;
  int height = 1;
  ImVec2 screen_min;
  ImVec2 screen_max;
  ImVec2 pixel_min{0, 0};  // the part of the picture that fills the rectangle
  ImVec2 pixel_max{1, 1};
};

class Host {
 public:
  virtual ~Host() = default;
  virtual void DrawPicture(ImDrawList& list, PictureDraw picture) = 0;
  virtual void SaveFile(const std::string& name, const std::string& text) = 0;
  // The chosen files come back through Playground::OpenFiles, with the same key.
  virtual void PickFiles(const std::string& key, bool pictures_only) = 0;
};

}  // namespace mrf
