// The browser's side of the page: WebGL, frames and input. web/page.js drives it.

#include <backends/imgui_impl_opengl3.h>
#include <emscripten/bind.h>
#include <emscripten/html5_webgl.h>

#include <memory>
#include <utility>

#include "app/picture_renderer.h"
#include "ui/playground.h"

namespace mrf {
namespace {

using emscripten::val;

class Page final : public Host {
 public:
  // `browser` is a Browser of web/page/page-threads.d.mts.
  Page(val browser, bool dark) : browser_(std::move(browser)) {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.alpha = attributes.depth = attributes.antialias = false;
    emscripten_webgl_make_context_current(emscripten_webgl_create_context("#canvas", &attributes));
    ImGui::CreateContext();
    playground_ = std::make_unique<Playground>(*this, dark);
    StartGraphics();
  }

  // Draws only if something has changed. Returns whether to be called again without further input.
  bool Frame(double seconds, float width, float height, float pixels_wide, float pixels_high) {
    Ui& ui = playground_->ui();
    if (playground_->Poll()) frames_owed_ = std::max(frames_owed_, 1);
    if (ui.mirror.has_events() || !GImGui->InputEventsQueue.empty()) Invalidate();
    if (frames_owed_ == 0 && !ui.wants_frame) return playground_->is_busy();
    frames_owed_ = std::max(0, frames_owed_ - 1);

    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {width, height};
    io.DisplayFramebufferScale = ImVec2(pixels_wide, pixels_high) / io.DisplaySize;
    io.DeltaTime = static_cast<float>(std::clamp(seconds - std::exchange(seconds_, seconds), 1e-4, 0.4));
    renderer_->BeginFrame();
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    playground_->Draw();
    ImGui::Render();
    const ImVec4 page = ImGui::ColorConvertU32ToFloat4(ui.theme.page);
    glClearColor(page.x, page.y, page.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    const std::string cursor = ImGui::GetMouseCursor() == ImGuiMouseCursor_Hand ? "pointer" : "default";
    const std::string controls = ui.mirror.ToJson();
    // ImGui settles a changed layout over the next few frames.
    if (std::exchange(controls_, controls) != controls && !playground_->is_busy())
      frames_owed_ = std::max(frames_owed_, 1);
    browser_.call<void>("show", controls, cursor, playground_->is_dark());
    return true;
  }

  // A click takes one frame to act and another to show.
  void Invalidate() { frames_owed_ = 2; }

  void RestoreGraphics() {
    ImGui_ImplOpenGL3_Shutdown();
    StartGraphics();
  }

  // NOLINTBEGIN(*-convert-member-functions-to-static): they are methods to JavaScript
  void MovePointer(float x, float y, bool is_touch) {
    ImGui::GetIO().AddMouseSourceEvent(is_touch ? ImGuiMouseSource_TouchScreen : ImGuiMouseSource_Mouse);
    ImGui::GetIO().AddMousePosEvent(x, y);
  }
  void PressPointer(bool down) { ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, down); }
  void Scroll(float x, float y) { ImGui::GetIO().AddMouseWheelEvent(x, y); }
  // NOLINTEND(*-convert-member-functions-to-static)

  bool PressKey(const std::string& key) {
    Invalidate();
    if (key != "Escape") return playground_->Press(key);
    for (const bool down : {true, false}) ImGui::GetIO().AddKeyEvent(ImGuiKey_Escape, down);
    return true;
  }

  void UseControl(unsigned id, int kind, const std::string& text) {
    playground_->ui().mirror.Receive(id, {static_cast<ControlEvent::Kind>(kind), text});
  }

  void OpenFiles(const std::string& key, const val& files) {
    std::vector<InputPointer> opened;
    for (const val& file : emscripten::vecFromJSArray<val>(files)) {
      opened.push_back(std::make_shared<InputFile>(file["name"].as<std::string>(), file["bytes"].as<std::string>()));
    }
    playground_->OpenFiles(key, opened);
    Invalidate();
  }

  void ShowError(const std::string& text) {
    playground_->ShowError(text);
    Invalidate();
  }

  void DrawPicture(ImDrawList& list, PictureDraw picture) override { renderer_->Queue(list, std::move(picture)); }
  void SaveFile(const std::string& name, const std::string& text) override {
    browser_.call<void>("saveFile", name, text);
  }
  void PickFiles(const std::string& key, bool pictures_only) override {
    browser_.call<void>("pickFiles", key, pictures_only);
  }

 private:
  void StartGraphics() {
    ImGui_ImplOpenGL3_Init("#version 300 es");
    renderer_ = std::make_unique<PictureRenderer>();
    Invalidate();
  }

  val browser_;
  std::unique_ptr<Playground> playground_;
  std::unique_ptr<PictureRenderer> renderer_;
  std::string controls_;
  double seconds_ = 0;
  int frames_owed_ = 0;
};

}  // namespace

EMSCRIPTEN_BINDINGS(page) {
  emscripten::class_<Page>("Page")
      .constructor<val, bool>()
      .function("frame", &Page::Frame)
      .function("invalidate", &Page::Invalidate)
      .function("restoreGraphics", &Page::RestoreGraphics)
      .function("movePointer", &Page::MovePointer)
      .function("pressPointer", &Page::PressPointer)
      .function("scroll", &Page::Scroll)
      .function("pressKey", &Page::PressKey)
      .function("useControl", &Page::UseControl)
      .function("openFiles", &Page::OpenFiles)
      .function("showError", &Page::ShowError);
}

}  // namespace mrf
