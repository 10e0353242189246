#include "app/picture_renderer.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/embedded.h"

namespace mrf {

EmbeddedFiles ShaderFiles();

namespace {

GLuint LinkProgram() {
  const GLuint program = glCreateProgram();
  for (const auto& [kind, file] : {std::pair{GL_VERTEX_SHADER, "picture.vert"}, {GL_FRAGMENT_SHADER, "picture.frag"}}) {
    const std::string_view source = ShaderFiles().at(file);
    const GLchar* text = source.data();  // NOLINT(*-stringview-data-usage): the length goes with it
    const auto length = static_cast<GLint>(source.size());
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &text, &length);
    glCompileShader(shader);
    glAttachShader(program, shader);
  }
  glLinkProgram(program);
  return program;
}

void Upload(const Image& image, const PictureDraw& /*picture*/) {
  const GLenum format = image.channels == 1 ? GL_LUMINANCE : GL_RGB;
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format), image.width, image.height, 0, format, GL_UNSIGNED_BYTE,
               image.values.data());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

template <class T>
void Upload(const std::vector<T>& values, const PictureDraw& picture) {
  constexpr float kUnknown = 1e35F;
  std::vector<float> floats(values.size());
  std::ranges::transform(values, floats.begin(), [&](float value) { return std::isnan(value) ? kUnknown : value; });
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, picture.width, picture.height, 0, GL_RED, GL_FLOAT, floats.data());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
}

void Upload(const Plane& plane, const PictureDraw& picture) { Upload(plane.values, picture); }

}  // namespace

PictureRenderer::PictureRenderer() : program_(LinkProgram()) { glGenVertexArrays(1, &no_vertices_); }

void PictureRenderer::BeginFrame() {
  queue_.clear();
  for (auto& [address, texture] : textures_) {
    if (!texture.is_used) glDeleteTextures(1, &texture.name);
  }
  std::erase_if(textures_, [](const auto& entry) { return !entry.second.is_used; });
  for (auto& [address, texture] : textures_) texture.is_used = false;
}

void PictureRenderer::Queue(ImDrawList& list, PictureDraw picture) {
  const auto render = [](const ImDrawList*, const ImDrawCmd* command) {
    const auto& queued = *static_cast<const Queued*>(command->UserCallbackData);
    queued.renderer->Render(queued.picture, command->ClipRect);
  };
  list.AddCallback(render, &queue_.emplace_back(Queued{this, std::move(picture)}));
  list.AddCallback(ImDrawCallback_ResetRenderState, nullptr);
}

template <class Data>
void PictureRenderer::Bind(int unit, const std::shared_ptr<const Data>& data, const PictureDraw& picture) {
  Texture& texture = textures_[data.get()];
  texture.is_used = true;
  glActiveTexture(GL_TEXTURE0 + unit);
  const bool is_new = texture.name == 0;
  if (is_new) glGenTextures(1, &texture.name);
  glBindTexture(GL_TEXTURE_2D, texture.name);
  if (!is_new) return;
  texture.source = data;
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glTexParameteri(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
  Upload(*data, picture);
}

void PictureRenderer::Render(const PictureDraw& picture, const ImVec4& clip) {
  if (clip.z <= clip.x || clip.w <= clip.y) return;
  const PictureLayer& layer = picture.layer;
  const ImGuiIO& io = ImGui::GetIO();
  const ImVec2 ratio = io.DisplayFramebufferScale;
  glScissor(static_cast<int>(clip.x * ratio.x), static_cast<int>((io.DisplaySize.y - clip.w) * ratio.y),
            static_cast<int>((clip.z - clip.x) * ratio.x), static_cast<int>((clip.w - clip.y) * ratio.y));
  glUseProgram(program_);
  glBindVertexArray(no_vertices_);
  if (layer.minus) Bind(1, layer.minus, picture);
  std::visit(
      [&]<class Data>(const Data& data) {
        if constexpr (!std::is_same_v<Data, std::monostate>) Bind(0, data, picture);
      },
      layer.data);

  const auto at = [this](const char* name) { return glGetUniformLocation(program_, name); };
  const auto to_clip_space = [&](ImVec2 point) { return point / io.DisplaySize * ImVec2(2, -2) + ImVec2(-1, 1); };
  const ImVec2 low = to_clip_space(picture.screen_min);
  const ImVec2 high = to_clip_space(picture.screen_max);
  glUniform4f(at("screen"), low.x, low.y, high.x, high.y);
  glUniform4f(at("pixels"), picture.pixel_min.x, picture.pixel_min.y, picture.pixel_max.x, picture.pixel_max.y);
  glUniform1i(at("minus"), layer.minus ? 1 : 0);
  glUniform1i(at("colours"), static_cast<int>(layer.colours));
  glUniform1i(at("has_values"), layer.data.index() != 0 ? 1 : 0);
  glUniform1i(at("has_minus"), layer.minus ? 1 : 0);
  glUniform1f(at("scale"), layer.scale);
  glUniform2f(at("range"), layer.low, layer.high);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

}  // namespace mrf
