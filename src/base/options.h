// Options are a plain struct with defaults and one table beside it. Widgets, flags, saved files, validation, help and
// the TypeScript types all come from that table.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "base/math.h"

namespace mrf {

using Value = std::variant<bool, double, std::string>;
using Settings = std::map<std::string, Value, std::less<>>;

enum class OptionKind { kFlag, kInteger, kReal, kChoice, kText };
// Where the page shows an option.
enum class Placement { kMain, kInput, kWithMarginals, kAdvanced, kHidden };

struct OptionSpec {
  std::string key;
  std::string label;
  std::string help;
  double min = 0;
  double max = 1e300;
  // The part of the range that the slider covers, if not all of it. Typed values may lie outside.
  std::pair<double, double> slider;
  std::string min_means;             // if the least value is special, the word that the page shows for it
  std::vector<std::string> choices;  // in the order of the enum
  Placement placement = Placement::kMain;

  // Taken from the struct's member.
  OptionKind kind = OptionKind::kReal;
  Value fallback;
};

// Converts text to the option's kind and checks its range. Throws InputError.
Value CheckValue(const OptionSpec& spec, const Value& value);

// A checked value for every option. `owner` is named in the error for an unknown key.
Settings ResolveSettings(const std::vector<OptionSpec>& specs, const Settings& given, std::string_view owner);

const OptionSpec* FindOption(const std::vector<OptionSpec>& specs, std::string_view key);
int ChoiceIndex(const OptionSpec& spec, const Value& value);
std::string ToText(const Value& value);

template <class Options>
class OptionTable {
 public:
  template <class T, class Owner>
  OptionTable& Add(T Owner::* member, OptionSpec spec) {
    const T fallback = Options{}.*member;
    if constexpr (std::is_enum_v<T>) {
      spec.kind = OptionKind::kChoice;
      spec.fallback = spec.choices.at(static_cast<size_t>(fallback));
    } else if constexpr (kIsNumber<T>) {
      spec.kind = std::is_integral_v<T> ? OptionKind::kInteger : OptionKind::kReal;
      spec.fallback = static_cast<double>(fallback);
    } else {
      spec.kind = std::is_same_v<T, bool> ? OptionKind::kFlag : OptionKind::kText;
      spec.fallback = fallback;
    }
    setters_.push_back([member](Options& options, const OptionSpec& checked, const Value& value) {
      if constexpr (std::is_enum_v<T>) {
        options.*member = static_cast<T>(ChoiceIndex(checked, value));
      } else {
        options.*member = static_cast<T>(std::get<std::conditional_t<kIsNumber<T>, double, T>>(value));
      }
    });
    specs_.push_back(std::move(spec));
    return *this;
  }

  const std::vector<OptionSpec>& specs() const { return specs_; }

  // `resolved` comes from ResolveSettings.
  Options Read(const Settings& resolved) const {
    Options options;
    for (size_t i = 0; i < specs_.size(); ++i) setters_[i](options, specs_[i], resolved.at(specs_[i].key));
    return options;
  }

 private:
  template <class T>
  static constexpr bool kIsNumber = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;

  std::vector<OptionSpec> specs_;
  std::vector<std::function<void(Options&, const OptionSpec&, const Value&)>> setters_;
};

}  // namespace mrf
