#include "base/text.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/math.h"

namespace mrf {

std::optional<double> ParseNumber(std::string_view text) {
  const auto words = Split(text, " \t\r\n");
  if (words.size() != 1) return std::nullopt;
  text = words[0];
  double sign = 1;
  for (const std::string_view prefix : {"−", "-", "+"}) {
    if (!text.starts_with(prefix)) continue;
    text.remove_prefix(prefix.size());
    sign = prefix == "+" ? 1 : -1;
    break;
  }
  if (text == "∞") return sign * kInfinity;
  double value = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || std::isnan(value) || std::signbit(value)) {
    return std::nullopt;
  }
  return sign * value;
}

std::string FormatNumber(double value, int digits) {
  if (value < 0) return "−" + FormatNumber(-value, digits);
  if (value == kInfinity) return "∞";
  const bool shows_no_fraction = value == std::floor(value) || value >= std::pow(10, digits - 1);
  if (value < 1e12 && shows_no_fraction) return FormatCount(std::llround(value));
  return fmt::format("{:.{}g}", value, digits);
}

std::string EditableNumber(double value, int digits) {
  if (value == kInfinity) return "∞";
  return std::abs(value) < 1e9 && value == std::floor(value) ? fmt::format("{:.0f}", value)
                                                             : fmt::format("{:.{}g}", value, digits);
}

std::string FormatCount(int64_t count) { return fmt::format("{}", fmt::group_digits(count)); }

std::vector<std::string_view> Split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (size_t begin = text.find_first_not_of(separators); begin != std::string_view::npos;) {
    const size_t end = std::min(text.find_first_of(separators, begin), text.size());
    pieces.push_back(text.substr(begin, end - begin));
    begin = text.find_first_not_of(separators, end);
  }
  return pieces;
}

std::string Quote(std::string_view text) {
  constexpr size_t kLongest = 60;
  return fmt::format("{:?}{}", text.substr(0, kLongest), text.size() > kLongest ? "…" : "");
}

}  // namespace mrf
