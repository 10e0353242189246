#include "ui/playground.h"

#include <utility>

#include "ui/controls.h"
#include "ui/setup_panel.h"

namespace mrf {
namespace {

constexpr float kNarrowestForColumns = 1040;

// A small grid of variables.
void DrawLogo(const Ui& ui, ImVec2 centre) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  constexpr float kReach = 7;
  list.AddRect(centre - ImVec2(kReach, kReach), centre + ImVec2(kReach, kReach), ui.theme.accent, 0, 0, 1.5F);
  for (const float x : {-kReach, kReach}) {
    for (const float y : {-kReach, kReach}) list.AddCircleFilled(centre + ImVec2(x, y), 4, ui.theme.accent);
  }
}

// Returns whether it was dismissed.
bool Banner(Ui& ui, const std::string& name, const Notice& notice, float width, bool can_dismiss) {
  const ImU32 colour = notice.is_error ? ui.theme.danger : ui.theme.accent;
  const float wrap = width - 2 * 12 - (can_dismiss ? kControlHeight : 0);
  const float text_height = ui.theme.regular->CalcTextSizeA(kBodySize, FLT_MAX, wrap, notice.text.c_str()).y;
  ImGui::BeginGroup();
  const ImRect box = Reserve(width, text_height + 18);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(box.Min, box.Max, ui.theme.panel, 8);
  list.AddRectFilled(box.Min, box.Max, WithAlpha(colour, 0.12F), 8);
  list.AddText(ui.theme.regular, kBodySize, box.Min + ImVec2(12, 9), notice.is_error ? colour : ui.theme.text,
               notice.text.c_str(), nullptr, wrap);
  ui.mirror.Add({.role = can_dismiss ? "alert" : "status", .label = name, .value = notice.text});
  bool dismissed = false;
  if (can_dismiss) {
    ImGui::SetCursorScreenPos({box.Max.x - kControlHeight - 3, box.Min.y + 3});
    dismissed = Button(
        ui, {.label = "Dismiss", .help = "Hide this message.", .text = "", .icon = Icon::kClose, .look = Look::kQuiet});
  }
  ImGui::EndGroup();
  return dismissed;
}

}  // namespace

Playground::Playground(Host& host, bool dark) : ui_{host}, dark_(dark) {
  ImGui::GetIO().IniFilename = nullptr;
  ui_.theme.LoadFonts();
  ui_.theme.SetDark(dark_);
  labs_.push_back(MakeTableLab(runner_, transport_));
  labs_.push_back(MakePictureLab(runner_, transport_, "stereo"));
  labs_.push_back(MakePictureLab(runner_, transport_, "restore"));
  lab_ = labs_[1].get();
  lab_->session.Enter();
}

bool Playground::Poll() {
  runner_.Pump();
  const RunnerStatus before = std::exchange(status_, runner_.status());
  lab_->session.Update(status_);
  return status_ != before;
}

void Playground::Draw() {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  ui_.mirror.BeginFrame();
  ui_.wants_frame = false;
  ui_.is_stacked = display.x < kNarrowestForColumns;
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(display);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {kGap, kGap});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {kGap, kGap});
  ImGui::Begin("page", nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                   (ui_.is_stacked ? 0 : ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse));
  DrawHeader();

  ImGui::PushID(lab_);
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float side = ImTrunc(std::clamp(0.2F * room.x, 292.0F, 360.0F));
  const auto setup = [&] { Panel(ui_, "setup", {side, room.y}, [&] { lab_->DrawSetup(ui_); }); };
  if (!ui_.is_stacked) {
    setup();
    ImGui::SameLine();
  }
  DrawStage({ui_.is_stacked ? room.x : room.x - 2 * (side + kGap), room.y});
  if (!ui_.is_stacked) ImGui::SameLine();
  Panel(ui_, "details", {side, room.y}, [&] {
    if (lab_->session.snapshot()) lab_->DrawDetails(ui_);
  });
  if (ui_.is_stacked) setup();
  ImGui::PopID();

  ScrollByTouch();
  ImGui::End();
  ImGui::PopStyleVar(2);
}

void Playground::DrawHeader() {
  constexpr float kHeight = 32;
  const bool is_narrow = ImGui::GetContentRegionAvail().x < 520;
  const TextStyle title{.size = 20, .bold = true};
  const ImRect brand = Reserve(is_narrow ? 34 : TextWidth(ui_, "MRF Playground", title) + 64, kHeight);
  ui_.mirror.Add({.role = "heading", .label = "MRF Playground"});
  DrawLogo(ui_, {brand.Min.x + 18, brand.GetCenter().y});
  if (!is_narrow) DrawText(ui_, {brand.Min + ImVec2(40, 0), brand.Max}, kAlignLeft, "MRF Playground", title);
  for (const auto& lab : labs_) {
    const ProblemType& problem = lab->session.problem_type();
    ImGui::SameLine(0, 4);
    const bool clicked = Button(ui_, {.label = problem.title,
                                      .help = problem.summary,
                                      .look = Look::kQuiet,
                                      .height = kHeight,
                                      .selected = lab.get() == lab_,
                                      .role = "tab"});
    if (!clicked || lab.get() == lab_) continue;
    lab_ = lab.get();
    lab_->session.Enter();
  }
  ImGui::SameLine();
  const ImRect rest = Reserve(ImGui::GetContentRegionAvail().x - kHeight - kGap, kHeight);
  if (!ui_.is_stacked)
    DrawText(ui_, rest, kAlignRight, lab_->session.problem_type().summary, {ui_.theme.muted, kSmallSize + 1});
  ImGui::SameLine();
  if (Button(ui_, {.label = "Theme",
                   .help = "Switch between light and dark.",
                   .text = "",
                   .icon = Icon::kTheme,
                   .look = Look::kQuiet,
                   .width = kHeight,
                   .height = kHeight})) {
    dark_ = !dark_;
    ui_.theme.SetDark(dark_);
  }
}

void Playground::DrawStage(ImVec2 size) {
  Session& session = lab_->session;
  const float top = ImGui::GetCursorPosY();
  ImGui::BeginGroup();
  if (session.notice && Banner(ui_, "Message", *session.notice, size.x, true)) session.notice.reset();
  if (session.snapshot()) {
    std::string notes;
    for (const std::string& note : session.snapshot()->problem->notes) notes += (notes.empty() ? "" : " ") + note;
    if (!notes.empty()) Banner(ui_, "Notes", {notes}, size.x, false);
  }
  size.y -= ImGui::GetCursorPosY() - top;
  if (session.snapshot()) {
    lab_->DrawStage(ui_, size);
  } else {
    Panel(ui_, "waiting", size, [&] { Paragraph(ui_, "Waiting", "Building the model…", {ui_.theme.muted}); });
  }
  ImGui::EndGroup();
}

}  // namespace mrf
