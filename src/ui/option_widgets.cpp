#include "ui/option_widgets.h"

#include <fmt/format.h>

#include <cmath>

#include "base/text.h"
#include "ui/controls.h"

namespace mrf {
namespace {

// Maps a slider's travel to an option's values. "Auto" and ∞ each take a notch at their end.
class SliderScale {
 public:
  explicit SliderScale(const OptionSpec& spec)
      : spec_(spec),
        low_(spec.slider.second > 0 ? spec.slider.first : spec.min),
        high_(spec.slider.second > 0 ? spec.slider.second : spec.max),
        begin_(spec.min_means.empty() ? 0 : kNotch),
        end_(spec.max == kInfinity ? 1 - kNotch : 1) {}

  float Fraction(double value) const {
    if (value == kInfinity) return 1;
    if (value <= spec_.min && !spec_.min_means.empty()) return 0;
    const double share = (Warp(std::clamp(value, low_, high_)) - Warp(low_)) / (Warp(high_) - Warp(low_));
    return static_cast<float>(begin_ + share * (end_ - begin_));
  }

  double ValueAt(float fraction) const {
    if (fraction < begin_ * 0.9) return spec_.min;
    if (fraction > end_ + 0.1 * kNotch) return kInfinity;
    const double warped =
        std::lerp(Warp(low_), Warp(high_), std::clamp((fraction - begin_) / (end_ - begin_), 0.0, 1.0));
    const double value = IsLogarithmic() ? std::exp(warped) : warped;
    if (spec_.kind == OptionKind::kInteger && value < 1000) return std::round(value);
    // Two digits read well, and keep the costs whole in a small unit, which lets messages use narrow lanes.
    return ParseNumber(fmt::format("{:.2g}", value)).value_or(value);
  }

  // Enough to reach the next value.
  float Nudge(double value) const {
    return spec_.kind == OptionKind::kInteger ? std::max(0.05F, Fraction(value + 1) - Fraction(value)) : 0.05F;
  }

 private:
  static constexpr double kNotch = 0.05;
  bool IsLogarithmic() const { return low_ > 0 && high_ / low_ >= 20; }
  double Warp(double value) const { return IsLogarithmic() ? std::log(value) : value; }

  const OptionSpec& spec_;
  double low_;
  double high_;
  double begin_;
  double end_;
};

std::optional<Value> Typed(Ui& ui, const OptionSpec& spec, const std::string& text, float width) {
  const auto event = TextField(ui, {.label = spec.label, .help = spec.help, .text = text, .width = width});
  if (!event || event->kind != ControlEvent::Kind::kCommit) return std::nullopt;
  if (!spec.min_means.empty() && event->text == spec.min_means) return spec.min;
  return event->text;
}

std::optional<Value> NumberWidget(Ui& ui, const OptionSpec& spec, double value) {
  constexpr float kFieldWidth = 52;
  const SliderScale scale(spec);
  const std::string text = value == spec.min && !spec.min_means.empty() ? spec.min_means : EditableNumber(value);
  const auto moved = Slider(ui, {.label = spec.label,
                                 .help = spec.help,
                                 .value = text,
                                 .fraction = scale.Fraction(value),
                                 .nudge = scale.Nudge(value),
                                 .width = ImGui::GetContentRegionAvail().x - kFieldWidth - 6});
  ImGui::SameLine(0, 6);
  std::optional<Value> typed = Typed(ui, spec, text, kFieldWidth);
  if (moved && scale.ValueAt(*moved) != value) return scale.ValueAt(*moved);
  return typed;
}

std::optional<int> ChoiceWidget(Ui& ui, const OptionSpec& spec, const std::vector<std::string>& titles, int chosen) {
  std::vector<Choice> choices;
  choices.reserve(titles.size());
  for (const std::string& title : titles) choices.push_back({title, spec.help});
  return Choose(ui, spec.label, spec.help, choices, chosen);
}

}  // namespace

std::optional<Value> OptionWidget(Ui& ui, const OptionSpec& spec, const Value& value) {
  FormLabel(ui, spec.label, spec.help);
  if (spec.kind == OptionKind::kChoice) {
    const auto picked = ChoiceWidget(ui, spec, spec.choices, ChoiceIndex(spec, value));
    return picked ? std::optional<Value>(spec.choices[*picked]) : std::nullopt;
  }
  if (spec.kind == OptionKind::kFlag) {
    const auto picked = ChoiceWidget(ui, spec, {"off", "on"}, std::get<bool>(value) ? 1 : 0);
    return picked ? std::optional<Value>(*picked == 1) : std::nullopt;
  }
  if (spec.kind == OptionKind::kText) return Typed(ui, spec, std::get<std::string>(value), 0);
  return NumberWidget(ui, spec, std::get<double>(value));
}

}  // namespace mrf
