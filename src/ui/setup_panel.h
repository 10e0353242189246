// The left-hand panel: input, model and solver, made from the catalogue's tables.
#pragma once

#include "ui/session.h"
#include "ui/ui.h"

namespace mrf {

void InputSection(Ui& ui, Session& session);
void ModelSection(Ui& ui, Session& session);
void SolverSection(Ui& ui, Session& session);

}  // namespace mrf
