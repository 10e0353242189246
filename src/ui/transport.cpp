#include "ui/transport.h"

#include <fmt/format.h>

#include "ui/controls.h"

namespace mrf {
namespace {

// One record for an action's name, shortcut and effect.
struct Action {
  enum class Needs { kNothing, kAPast, kAFuture };
  const char* label;
  const char* key;
  const char* key_name;
  const char* help;
  Icon icon;
  Needs needs;
  void (*run)(Session&);
};

constexpr std::array<Action, 6> kActions{{
    {"Reset", "r", "R", "Go back to the start.", Icon::kReset, Action::Needs::kAPast, [](Session& s) { s.Reset(); }},
    {"Back", "ArrowLeft", "←", "Undo one step, sweep or iteration: whichever you took last.", Icon::kBack,
     Action::Needs::kAPast, [](Session& s) { s.Back(); }},
    {"Play", " ", "Space", "Run or pause the solver.", Icon::kPlay, Action::Needs::kNothing,
     [](Session& s) { s.TogglePlay(); }},
    {"Step", "ArrowRight", "→", "Take the one step that is written out under This step.", Icon::kNone,
     Action::Needs::kAFuture, [](Session& s) { s.Advance(Unit::kStep); }},
    {"Sweep", "s", "S", "Finish this sweep.", Icon::kNone, Action::Needs::kAFuture,
     [](Session& s) { s.Advance(Unit::kSweep); }},
    {"Iteration", "i", "I", "Finish all the sweeps of this iteration.", Icon::kNone, Action::Needs::kAFuture,
     [](Session& s) { s.Advance(Unit::kIteration); }},
}};

struct Speed {
  const char* title = "";
  Pace pace;
};

constexpr std::array<Speed, 8> kSpeeds{{
    {"Slow, then fast", {Pace::Kind::kGathering}},
    {"1 step/s", {Pace::Kind::kSteps, 1}},
    {"10 steps/s", {Pace::Kind::kSteps, 10}},
    {"1,000 steps/s", {Pace::Kind::kSteps, 1000}},
    {"1 sweep/s", {Pace::Kind::kSweeps, 1}},
    {"10 sweeps/s", {Pace::Kind::kSweeps, 10}},
    {"100 sweeps/s", {Pace::Kind::kSweeps, 100}},
    {"Full speed", {Pace::Kind::kFull}},
}};

bool IsPossible(const Action& action, const Snapshot* snapshot) {
  if (snapshot == nullptr) return false;
  if (action.needs == Action::Needs::kAPast) return snapshot->cursor.step > 0;
  return action.needs == Action::Needs::kNothing || snapshot->stop_reason.empty();
}

}  // namespace

void Transport::Draw(Ui& ui, Session& session) {
  constexpr float kMenuWidth = 140;
  const bool is_narrow = ImGui::GetContentRegionAvail().x < 400;
  for (const Action& action : kActions) {
    ButtonSpec spec{.label = action.label,
                    .help = fmt::format("{} Key: {}", action.help, action.key_name),
                    .icon = action.icon,
                    .enabled = IsPossible(action, session.snapshot().get())};
    if (action.icon == Icon::kPlay) {
      if (session.playing()) spec.label = "Pause";
      spec.icon = session.playing() ? Icon::kPause : Icon::kPlay;
      spec.look = Look::kPrimary;
      spec.width = is_narrow ? 68 : 80;
    } else if (action.icon != Icon::kNone) {
      spec.text = "";
    }
    if (Button(ui, spec)) action.run(session);
    ImGui::SameLine(0, is_narrow ? 3 : 6);
  }

  const float spare = ImGui::GetContentRegionAvail().x - kMenuWidth - 50;
  spare >= 0 ? ImGui::SetCursorPosX(ImGui::GetCursorPosX() + spare) : ImGui::NewLine();
  DrawText(ui, Reserve(48, kControlHeight), kAlignLeft, "Speed", {ui.theme.muted, kSmallSize + 1});
  ImGui::SameLine(0, 2);
  std::vector<Choice> choices;
  choices.reserve(kSpeeds.size());
  for (const Speed& speed : kSpeeds) choices.push_back({speed.title});
  const auto picked =
      Menu(ui, "Speed", "How fast Play goes. Keys: + and −", choices, kSpeeds[speed_].title, kMenuWidth);
  if (picked) SetSpeed(session, *picked);
}

void Transport::SetSpeed(Session& session, int speed) {
  speed_ = speed;
  session.runner().SetPace(kSpeeds[speed].pace);
}

bool Transport::Press(Session& session, const std::string& key) {
  if (key == "+" || key == "=" || key == "-") {
    constexpr int kLikeGathering = 4;
    const int from = speed_ == 0 ? kLikeGathering : speed_;
    SetSpeed(session, std::clamp<int>(from + (key == "-" ? -1 : 1), 1, kSpeeds.size() - 1));
    return true;
  }
  const auto action = std::ranges::find(kActions, key, &Action::key);
  if (action != kActions.end()) action->run(session);
  return action != kActions.end();
}

}  // namespace mrf
