// A line of a form for any option, made from its table entry.
#pragma once

#include <optional>

#include "base/options.h"
#include "ui/ui.h"

namespace mrf {

// Returns the new value. What was typed is returned as text, unchecked.
std::optional<Value> OptionWidget(Ui& ui, const OptionSpec& spec, const Value& value);

}  // namespace mrf
