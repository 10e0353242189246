#include "ui/step_panel.h"

#include <fmt/format.h>

#include "base/text.h"
#include "ui/explanation_panel.h"

namespace mrf {
namespace {

std::string DescribePosition(const Snapshot& snapshot) {
  static const std::map<std::string, std::string> kReasons{{"exact", ": the answer is exact"},
                                                           {"gap", ": the gap to the bound is small"},
                                                           {"converged", ": nothing more changes"}};
  const Cursor& cursor = snapshot.cursor;
  if (snapshot.stop_reason == "manual") return "Messages sent: " + FormatCount(cursor.step);
  if (!snapshot.stop_reason.empty()) {
    return fmt::format("Finished after {} iteration{}{}", FormatCount(cursor.iteration),
                       cursor.iteration == 1 ? "" : "s",
                       kReasons.contains(snapshot.stop_reason) ? kReasons.at(snapshot.stop_reason) : "");
  }
  const Sweep& sweep = snapshot.sweeps[cursor.sweep];
  std::string text = fmt::format("Iteration {} · sweep: {}", FormatCount(cursor.iteration + 1), sweep.name);
  if (sweep.steps == 1) return text;
  return fmt::format("{}\n{} {} of {}", text, snapshot.solver->step_name, FormatCount(cursor.offset + 1),
                     FormatCount(sweep.steps));
}

}  // namespace

void StepSection(Ui& ui, Session& session) {
  const auto snapshot = session.snapshot();
  Heading(ui, "This step");
  Hint(ui, "Position", DescribePosition(*snapshot));
  if (!snapshot->method.empty()) Hint(ui, "Method", "Chosen: " + snapshot->method + ".");
  if (snapshot->next_step.title.empty())
    return Hint(ui, "Next", "Change the model to solve again, or step back to see how it ended.");
  if (const auto label = ExplanationLines(ui, "Step", snapshot->next_step))
    session.SetProbe({session.probe().pixel, label});
}

}  // namespace mrf
