// One lab's work: the recipe that the student is editing, and the latest snapshot of its run.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "experiment/runner.h"

namespace mrf {

struct Notice {
  std::string text;
  bool is_error = false;
};

class Session {
 public:
  Session(Runner& runner, Recipe recipe);

  // The labs share one runner. Entering replays this lab's run to where it was left.
  void Enter();
  // Takes in what the runner has published. A recipe that it refused is undone.
  void Update(const RunnerStatus& status);

  const ProblemType& problem_type() const { return problem_type_; }
  // With every value filled in. It may be ahead of the snapshot's.
  const Recipe& recipe() const { return resolved_; }
  // Null until the first is ready.
  const std::shared_ptr<const Snapshot>& snapshot() const { return snapshot_; }
  bool playing() const { return playing_; }
  const Probe& probe() const { return probe_; }
  // The file in a slot, counting one that waits for its partner; or null.
  InputPointer InputAt(const std::string& key) const;
  bool has_own_inputs() const { return resolved_.preset.empty() || !waiting_inputs_.empty(); }

  // Returns nothing, and shows why, if the value is not allowed.
  std::optional<Value> Check(const OptionSpec& spec, const Value& value);
  // A change to the model is solved again at once, as far as the run had got.
  void SetOption(const OptionSpec& spec, const Value& value);
  void SetOptionAndFinish(const std::string& key, const Value& value);
  // Successive edits with the same `gesture`, if it is not empty, are undone together.
  void EditInputs(decltype(Recipe::inputs) inputs, const std::string& gesture);
  // Of any change of inputs: an edit, a file or an example.
  bool can_undo() const { return !undo_.empty(); }
  bool can_redo() const { return !redo_.empty(); }
  void Undo() { Travel(undo_, redo_); }
  void Redo() { Travel(redo_, undo_); }
  // These start again from the first step.
  void SetPreset(const std::string& name);
  void SetSolver(const std::string& name);
  void SetSeed(uint32_t seed);
  // `key` is the slot that the files were picked for; it is empty for files that were dropped or pasted.
  void OpenFiles(const std::string& key, const std::vector<InputPointer>& files);
  void SwapInputs(const std::string& first, const std::string& second);
  void RemoveInput(const std::string& key);

  void TogglePlay();
  void Advance(Unit unit);
  // By the unit of the last Advance.
  void Back();
  void GoTo(int64_t offset);
  void Reset();
  void SetProbe(const Probe& probe);
  Runner& runner() { return runner_; }

  // Takes the message of an InputError.
  void ShowError(const std::string& message);
  std::optional<Notice> notice;

 private:
  void Load(Recipe recipe, Destination destination, bool play);
  void Restart(Recipe recipe);
  void SolveAgain(Recipe recipe);
  Destination Position() const;
  void Remember();
  void Travel(std::vector<Recipe>& from, std::vector<Recipe>& to);

  Runner& runner_;
  const ProblemType& problem_type_;
  Recipe draft_;     // holds only what the student has set
  Recipe accepted_;  // the last draft that ran
  Recipe resolved_;
  decltype(Recipe::inputs) waiting_inputs_;
  std::vector<Recipe> undo_;
  std::vector<Recipe> redo_;
  std::string gesture_;           // of the edit being loaded
  std::string accepted_gesture_;  // of the last that ran
  int load_ = 0;
  bool is_loading_ = false;
  std::string reported_error_;
  std::optional<Notice> next_notice_;  // for when the load is done
  std::optional<Destination> goal_;    // kept while a run is catching up, so that the next change aims for it too
  std::shared_ptr<const Snapshot> snapshot_;
  bool playing_ = false;
  Unit last_unit_ = Unit::kStep;
  Probe probe_;
};

}  // namespace mrf
