// The whole page: a header, and the chosen lab's three columns.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "experiment/runner.h"
#include "ui/lab.h"
#include "ui/transport.h"

namespace mrf {

class Playground {
 public:
  // Needs an ImGui context.
  Playground(Host& host, bool dark);

  // Lets the runner work if it has no thread, and takes in its news. Returns whether there is anything new to draw.
  bool Poll();
  bool is_busy() const { return status_.busy; }
  // Between ImGui's NewFrame and Render.
  void Draw();

  Ui& ui() { return ui_; }
  bool is_dark() const { return dark_; }
  bool Press(const std::string& key) { return lab_->Press(key); }
  void OpenFiles(const std::string& key, const std::vector<InputPointer>& files) {
    lab_->session.OpenFiles(key, files);
  }
  void ShowError(std::string text) { lab_->session.notice = {std::move(text), true}; }

 private:
  void DrawHeader();
  void DrawStage(ImVec2 size);

  Ui ui_;
  bool dark_;
  Runner runner_{0};
  RunnerStatus status_;
  Transport transport_;
  std::vector<std::unique_ptr<Lab>> labs_;
  Lab* lab_;
};

}  // namespace mrf
