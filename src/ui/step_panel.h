#pragma once

#include "ui/session.h"
#include "ui/ui.h"

namespace mrf {

// "This step": where the run is, and the arithmetic of its next step.
void StepSection(Ui& ui, Session& session);

}  // namespace mrf
