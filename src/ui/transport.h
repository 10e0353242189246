// Play, pause, step and rewind.
#pragma once

#include <string>

#include "ui/session.h"
#include "ui/ui.h"

namespace mrf {

class Transport {
 public:
  void Draw(Ui& ui, Session& session);
  // `key` is as in the DOM's KeyboardEvent. Returns whether it is a shortcut.
  bool Press(Session& session, const std::string& key);

 private:
  void SetSpeed(Session& session, int speed);

  int speed_ = 0;
};

}  // namespace mrf
