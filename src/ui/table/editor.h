// Turns what the student does to a table model into new inputs for the session.
#pragma once

#include <functional>

#include "ui/session.h"
#include "ui/table/factor_tables.h"
#include "ui/table/graph_canvas.h"

namespace mrf {

class Editor {
 public:
  Editor(Session& session, TableView& view) : session_(session), view_(view) {}

  // The Save menu, and the Build section of the left-hand panel.
  void DrawSaveMenu(Ui& ui) const;
  void DrawTools(Ui& ui);

  void Apply(const CanvasEvents& events);
  void Apply(const TableEdit& edit);
  bool Press(const std::string& key);

 private:
  void DrawSelection(Ui& ui);
  void DeleteSelection();
  void SendMessage(int number);
  // Successive edits with the same `gesture` are undone together. If `is_tentative`, a failure is not shown.
  void Edit(const std::function<void(FactorGraph&)>& change, const std::string& gesture = "",
            bool is_tentative = false);

  Session& session_;
  TableView& view_;
};

}  // namespace mrf
