#include "base/options.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/text.h"

namespace mrf {
namespace {

double CheckNumber(const OptionSpec& spec, const std::string& text) {
  const std::optional<double> number = ParseNumber(text);
  if (!number) throw InputError("{} must be a number such as 2 or 0.5, not {}", spec.key, Quote(text));
  if (spec.kind == OptionKind::kInteger && *number != std::floor(*number)) {
    throw InputError("{} must be a whole number, not {}", spec.key, text);
  }
  if (*number < spec.min) throw InputError("{} must be at least {}, not {}", spec.key, spec.min, text);
  if (*number > spec.max) throw InputError("{} must be at most {}, not {}", spec.key, spec.max, text);
  return *number;
}

}  // namespace

Value CheckValue(const OptionSpec& spec, const Value& value) {
  std::string text = ToText(value);
  switch (spec.kind) {
    case OptionKind::kFlag:
      if (text != "true" && text != "false")
        throw InputError("{} must be true or false, not {}", spec.key, Quote(text));
      return text == "true";
    case OptionKind::kInteger:
    case OptionKind::kReal:
      return CheckNumber(spec, text);
    case OptionKind::kChoice:
      if (std::ranges::find(spec.choices, text) == spec.choices.end()) {
        throw InputError("{} must be one of {}, not {}", spec.key, fmt::join(spec.choices, ", "), Quote(text));
      }
      break;
    case OptionKind::kText:
      break;
  }
  return text;
}

Settings ResolveSettings(const std::vector<OptionSpec>& specs, const Settings& given, std::string_view owner) {
  Settings resolved;
  for (const OptionSpec& spec : specs) resolved[spec.key] = spec.fallback;
  for (const auto& [key, value] : given) {
    const OptionSpec* spec = FindOption(specs, key);
    if (spec == nullptr) throw InputError("{} has no option {}", owner, Quote(key));
    resolved[key] = CheckValue(*spec, value);
  }
  return resolved;
}

const OptionSpec* FindOption(const std::vector<OptionSpec>& specs, std::string_view key) {
  const auto found = std::ranges::find(specs, key, &OptionSpec::key);
  return found == specs.end() ? nullptr : &*found;
}

int ChoiceIndex(const OptionSpec& spec, const Value& value) {
  return static_cast<int>(std::ranges::find(spec.choices, std::get<std::string>(value)) - spec.choices.begin());
}

std::string ToText(const Value& value) {
  return std::visit([](const auto& held) { return fmt::format("{}", held); }, value);
}

}  // namespace mrf
