// One tab of the page.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "ui/session.h"
#include "ui/ui.h"

namespace mrf {

class Lab {
 public:
  Lab(Runner& runner, Recipe recipe) : session(runner, std::move(recipe)) {}
  virtual ~Lab() = default;

  // The three columns: setting up, the thing itself, and its details. The last two only once there is a snapshot.
  virtual void DrawSetup(Ui& ui) = 0;
  // Makes its own panels, which fill `size`.
  virtual void DrawStage(Ui& ui, ImVec2 size) = 0;
  virtual void DrawDetails(Ui& ui) = 0;
  // Returns whether the key is a shortcut.
  virtual bool Press(const std::string& /*key*/) { return false; }

  Session session;
};

class Transport;
std::unique_ptr<Lab> MakePictureLab(Runner& runner, Transport& transport, const std::string& problem);
std::unique_ptr<Lab> MakeTableLab(Runner& runner, Transport& transport);

}  // namespace mrf
