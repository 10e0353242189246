// The lab for any problem whose model is a grid of pixels.

#include "ui/controls.h"
#include "ui/energy_panel.h"
#include "ui/explanation_panel.h"
#include "ui/lab.h"
#include "ui/setup_panel.h"
#include "ui/transport.h"
#include "ui/viewer.h"

namespace mrf {
namespace {

class PictureLab final : public Lab {
 public:
  PictureLab(Runner& runner, Transport& transport, const std::string& problem)
      : Lab(runner, {.problem = problem, .solver = "bp"}), transport_(transport) {}

  void DrawSetup(Ui& ui) override {
    InputSection(ui, session);
    ModelSection(ui, session);
    SolverSection(ui, session);
  }

  void DrawStage(Ui& ui, ImVec2 size) override {
    constexpr float kStackedPlotHeight = 150;
    const float run_height = ImTrunc(std::clamp(0.26F * size.y, 170.0F, 260.0F));
    Panel(ui, "views", {size.x, size.y - run_height - kGap}, [&] { viewer_.Draw(ui, session); });
    Panel(ui, "run", {size.x, run_height}, [&] {
      transport_.Draw(ui, session);
      EnergyPlot(ui, *session.snapshot(), ui.is_stacked ? kStackedPlotHeight : ImGui::GetContentRegionAvail().y);
    });
  }

  void DrawDetails(Ui& ui) override {
    const auto snapshot = session.snapshot();
    const TextStyle hint{ui.theme.muted, kSmallSize + 1};
    Heading(ui, "This step");
    Paragraph(ui, "Position", DescribePosition(*snapshot), hint);
    if (!snapshot->answer.method.empty()) Paragraph(ui, "Method", "Chosen: " + snapshot->answer.method + ".", hint);
    if (snapshot->stop_reason.empty()) {
      if (const auto label = ExplanationLines(ui, "Step", snapshot->next_step))
        session.SetProbe({session.probe().pixel, label});
    } else {
      Paragraph(ui, "Next", "Move a slider to solve again, or step back to see how it ended.", hint);
      for (const Score& score : snapshot->scores) Readout(ui, score.label, score.Text());
    }
    ZoomButton(ui, *snapshot);

    Heading(ui, "Pixel");
    if (snapshot->pixel.lines.empty()) {
      Paragraph(ui, "Hint",
                "Click a pixel to see its unary costs, messages and belief. Scroll to zoom, and drag to pan.", hint);
    } else {
      if (const auto label = ExplanationLines(ui, "Pixel", snapshot->pixel))
        session.SetProbe({session.probe().pixel, label});
      const std::optional<int64_t> step = snapshot->step_of_pixel;
      if (step && Button(ui, {.label = "Go to this pixel's step",
                              .help = "Run or rewind to where this sweep reaches the pixel.",
                              .width = ImGui::GetContentRegionAvail().x,
                              .enabled = step != snapshot->cursor.offset})) {
        session.GoTo(*step);
      }
    }
  }

  bool Press(const std::string& key) override { return transport_.Press(session, key); }

 private:
  void ZoomButton(Ui& ui, const Snapshot& snapshot) {
    const float width = ImGui::GetContentRegionAvail().x;
    if (viewer_.is_zoomed()) {
      if (Button(ui, {.label = "Show the whole picture", .help = "Zoom all the way out.", .width = width}))
        viewer_.ShowAll();
    } else if (snapshot.next_step.from) {
      const std::string help = "Zoom in until the labels can be read, and follow the steps.";
      if (Button(ui, {.label = "Zoom to this step", .help = help, .width = width})) viewer_.FollowSteps();
    }
  }

  Transport& transport_;
  Viewer viewer_;
};

}  // namespace

std::unique_ptr<Lab> MakePictureLab(Runner& runner, Transport& transport, const std::string& problem) {
  return std::make_unique<PictureLab>(runner, transport, problem);
}

}  // namespace mrf
