// The lab for any problem whose model is a grid of pixels.

#include "ui/controls.h"
#include "ui/energy_panel.h"
#include "ui/explanation_panel.h"
#include "ui/lab.h"
#include "ui/model_card_panel.h"
#include "ui/plot.h"
#include "ui/setup_panel.h"
#include "ui/step_panel.h"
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
    const float run_height = ImTrunc(std::clamp(0.26F * size.y, 170.0F, 260.0F));
    Panel(ui, "views", {size.x, size.y - run_height - kGap}, [&] { viewer_.Draw(ui, session); });
    Panel(ui, "run", {size.x, run_height}, [&] {
      transport_.Draw(ui, session);
      EnergyPlot(ui, *session.snapshot(), PlotHeight(ui));
    });
  }

  void DrawDetails(Ui& ui) override {
    const auto snapshot = session.snapshot();
    StepSection(ui, session);
    if (!snapshot->stop_reason.empty()) {
      for (const Score& score : snapshot->scores) Readout(ui, score.label, score.Text());
    }
    ZoomButton(ui, *snapshot);

    Heading(ui, "Pixel");
    if (snapshot->pixel.lines.empty()) {
      Hint(ui, "Hint", "Click a pixel to see its unary costs, messages and belief. Scroll to zoom, and drag to pan.");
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
    Heading(ui, "This model");
    if (Fold(ui, "Model card", "Card", "What kind of model this is, and which solvers are exact on it."))
      CardLines(ui, snapshot->facts->card);
    if (Fold(ui, "Model size", "Size", "How much smaller an MRF is than the full table."))
      compactness_.Draw(ui, snapshot->facts->card);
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
  Compactness compactness_;
};

}  // namespace

std::unique_ptr<Lab> MakePictureLab(Runner& runner, Transport& transport, const std::string& problem) {
  return std::make_unique<PictureLab>(runner, transport, problem);
}

}  // namespace mrf
