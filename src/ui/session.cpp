#include "ui/session.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include "base/error.h"
#include "experiment/catalogue.h"
#include "experiment/input_slots.h"

namespace mrf {
namespace {

// A tab can count on about 2 GB, and checkpoints take a share.
constexpr double kFitMegabytes = 700;

Notice Sentence(std::string text, bool is_error) {
  if (!text.empty()) text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return {text + ".", is_error};
}

}  // namespace

Session::Session(Runner& runner, Recipe recipe) : runner_(runner), problem_type_(FindProblem(recipe.problem)) {
  if (FindOption(problem_type_.options, "fit-megabytes") != nullptr)
    recipe.problem_options["fit-megabytes"] = kFitMegabytes;
  draft_ = accepted_ = recipe;
  resolved_ = Resolve(recipe);
}

void Session::Enter() {
  runner_.SetProbe(probe_);
  Load(draft_, goal_.value_or(Position()), false);
}

void Session::Update(const RunnerStatus& status) {
  if (status.load != load_) return;
  const bool is_answer = std::exchange(is_loading_, false);
  if (!status.error.empty() && (is_answer || status.error != reported_error_)) {
    // A change of model that this solver cannot take goes ahead with one that can.
    if (is_answer && status.error_kind == ErrorKind::kObjection && draft_.solver != "auto") {
      Recipe recipe = draft_;
      recipe.solver = "auto";
      recipe.solver_options.clear();
      Load(std::move(recipe), goal_.value_or(Destination{}), false);
      next_notice_ = Notice{"Switched to the automatic solver, because " + status.error + "."};
      return;
    }
    notice = Sentence(status.error, status.error_kind != ErrorKind::kIncompleteInput);
    if (status.error_kind == ErrorKind::kIncompleteInput) waiting_inputs_ = draft_.inputs;
    draft_ = accepted_;
    resolved_ = Resolve(draft_);
  } else if (is_answer) {
    if (draft_.inputs != accepted_.inputs || draft_.preset != accepted_.preset) {
      waiting_inputs_.clear();
      Remember();
    }
    if (waiting_inputs_.empty()) notice = std::exchange(next_notice_, std::nullopt);
    accepted_ = draft_;
  }
  reported_error_ = status.error;
  playing_ = status.playing;
  if (!status.busy) goal_.reset();
  if (status.snapshot && status.snapshot->recipe.problem == draft_.problem) snapshot_ = status.snapshot;
}

void Session::Load(Recipe recipe, Destination destination, bool play) {
  // What a solver keeps out of sight, such as the messages that were clicked, refers to the old model.
  if (recipe.inputs != draft_.inputs || recipe.preset != draft_.preset) {
    const auto& specs = FindSolver(recipe.solver, problem_type_).options;
    std::erase_if(recipe.solver_options, [&](const auto& setting) {
      return FindOption(specs, setting.first)->placement == Placement::kHidden;
    });
  }
  gesture_.clear();
  resolved_ = Resolve(recipe);
  draft_ = std::move(recipe);
  goal_ = play ? std::nullopt : std::optional(destination);
  load_ = runner_.Load(draft_, destination, play);
  is_loading_ = true;
}

Destination Session::Position() const {
  return snapshot_ ? Destination{snapshot_->cursor.sweeps, snapshot_->cursor.offset} : Destination{};
}

void Session::Restart(Recipe recipe) { Load(std::move(recipe), {}, false); }

void Session::SolveAgain(Recipe recipe) {
  const bool is_midway = snapshot_ && snapshot_->cursor.step > 0 && snapshot_->stop_reason.empty();
  Destination destination = goal_.value_or(is_midway || playing_ ? Position() : Destination{});
  if (destination.sweeps == 0 && destination.steps == 0 && !playing_) destination = {Destination::kEnd};
  Load(std::move(recipe), destination, playing_);
}

std::optional<Value> Session::Check(const OptionSpec& spec, const Value& value) {
  OptionSpec named = spec;
  named.key = spec.label;
  try {
    return CheckValue(named, value);
  } catch (const InputError& error) {
    ShowError(error.what());
    return std::nullopt;
  }
}

void Session::SetOption(const OptionSpec& spec, const Value& value) {
  const std::optional<Value> checked = Check(spec, value);
  if (!checked) return;
  Recipe recipe = draft_;
  mrf::SetOption(recipe, spec.key, *checked);
  // Someone who sets a solver up before starting it wants to watch it start.
  const bool is_at_start =
      snapshot_ && snapshot_->cursor.step == 0 && !playing_ && goal_.value_or(Destination{}).sweeps == 0;
  const bool is_model_option = recipe.problem_options != draft_.problem_options && spec.placement != Placement::kInput;
  is_at_start && !is_model_option ? Restart(std::move(recipe)) : SolveAgain(std::move(recipe));
}

void Session::SetOptionAndFinish(const std::string& key, const Value& value) {
  Recipe recipe = draft_;
  mrf::SetOption(recipe, key, value);
  Load(std::move(recipe), {Destination::kEnd}, false);
}

void Session::EditInputs(decltype(Recipe::inputs) inputs, const std::string& gesture) {
  Recipe recipe = draft_;
  recipe.preset.clear();
  recipe.problem_options = resolved_.problem_options;
  recipe.inputs = std::move(inputs);
  SolveAgain(std::move(recipe));
  gesture_ = gesture;
}

// Pictures are too large to keep, and no picture lab edits its inputs.
void Session::Remember() {
  constexpr size_t kMostUndos = 200;
  const bool continues = !gesture_.empty() && std::exchange(accepted_gesture_, gesture_) == gesture_;
  if (gesture_.empty()) accepted_gesture_.clear();
  if (continues || problem_type_.model_kind == ModelKind::kGrid) return;
  redo_.clear();
  undo_.push_back(accepted_);
  if (undo_.size() > kMostUndos) undo_.erase(undo_.begin());
}

void Session::Travel(std::vector<Recipe>& from, std::vector<Recipe>& to) {
  if (from.empty()) return;
  to.push_back(draft_);
  accepted_ = std::move(from.back());
  from.pop_back();
  accepted_gesture_.clear();
  Recipe recipe = accepted_;
  recipe.solver = draft_.solver;
  recipe.solver_options = draft_.solver_options;
  SolveAgain(std::move(recipe));
}

void Session::ShowError(const std::string& message) { notice = Sentence(message, true); }

void Session::SetPreset(const std::string& name) {
  Recipe recipe = draft_;
  recipe.preset = name;
  recipe.inputs.clear();
  std::erase_if(recipe.problem_options, [&](const auto& setting) {
    return FindOption(problem_type_.options, setting.first)->placement != Placement::kHidden;
  });
  waiting_inputs_.clear();
  Restart(std::move(recipe));
}

void Session::SetSolver(const std::string& name) {
  Recipe recipe = draft_;
  recipe.solver = name;
  recipe.solver_options.clear();
  Restart(std::move(recipe));
}

void Session::SetSeed(uint32_t seed) {
  Recipe recipe = draft_;
  recipe.seed = seed;
  Restart(std::move(recipe));
}

InputPointer Session::InputAt(const std::string& key) const {
  const auto& inputs = waiting_inputs_.empty() ? resolved_.inputs : waiting_inputs_;
  const auto found = inputs.find(key);
  return found == inputs.end() ? nullptr : found->second;
}

void Session::OpenFiles(const std::string& key, const std::vector<InputPointer>& files) {
  Recipe recipe = draft_;
  if (!waiting_inputs_.empty()) recipe.inputs = waiting_inputs_;
  try {
    Restart(WithFiles(std::move(recipe), key, files));
  } catch (const InputError& error) {
    ShowError(error.what());
  }
}

void Session::SwapInputs(const std::string& first, const std::string& second) {
  Recipe recipe = draft_;
  recipe.preset.clear();
  recipe.inputs = {{first, InputAt(second)}, {second, InputAt(first)}};
  std::erase_if(recipe.inputs, [](const auto& input) { return input.second == nullptr; });
  Restart(std::move(recipe));
}

void Session::RemoveInput(const std::string& key) {
  Recipe recipe = draft_;
  if (!waiting_inputs_.empty()) recipe.inputs = std::exchange(waiting_inputs_, {});
  recipe.inputs.erase(key);
  Restart(std::move(recipe));
}

void Session::TogglePlay() {
  goal_.reset();
  playing_ ? runner_.Pause() : runner_.Play();
  playing_ = !playing_;
}

void Session::Advance(Unit unit) {
  goal_.reset();
  last_unit_ = unit;
  runner_.Advance(unit);
}

void Session::Back() {
  goal_.reset();
  runner_.Back(last_unit_);
}

void Session::GoTo(int64_t offset) {
  goal_.reset();
  last_unit_ = Unit::kStep;
  runner_.GoTo(offset);
}

void Session::Reset() {
  goal_.reset();
  runner_.Reset();
}

void Session::SetProbe(const Probe& probe) {
  probe_ = probe;
  runner_.SetProbe(probe);
}

}  // namespace mrf
