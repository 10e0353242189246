#pragma once

#include <imgui.h>

namespace mrf {

enum class Icon { kNone, kPlay, kPause, kBack, kReset, kOpened, kClosed, kClose, kTheme, kEnlarge, kShrink, kSwap };

// About 14 pixels across.
void DrawIcon(Icon icon, ImVec2 centre, ImU32 colour);

}  // namespace mrf
