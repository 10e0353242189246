// Draws pictures with the project's own shaders, in the middle of ImGui's draw lists.
#pragma once

#include <GLES3/gl3.h>

#include <deque>
#include <map>
#include <memory>

#include "ui/host.h"

namespace mrf {

// Its GPU objects are only a cache of the snapshot, so a new renderer recovers from a lost context.
class PictureRenderer {
 public:
  PictureRenderer();

  // Frees the textures that the last frame did not use.
  void BeginFrame();
  void Queue(ImDrawList& list, PictureDraw picture);

 private:
  struct Texture {
    GLuint name = 0;
    std::shared_ptr<const void> source;  // keeps the address from being used again
    bool is_used = false;
  };
  struct Queued {
    PictureRenderer* renderer = nullptr;
    PictureDraw picture;
  };

  void Render(const PictureDraw& picture, const ImVec4& clip);
  template <class Data>
  void Bind(int unit, const std::shared_ptr<const Data>& data, const PictureDraw& picture);

  GLuint program_;
  GLuint no_vertices_ = 0;
  std::map<const void*, Texture> textures_;
  std::deque<Queued> queue_;
};

}  // namespace mrf
