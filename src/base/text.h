// Numbers as people type and read them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mrf {

// Takes the whole text, less surrounding space. "inf" and "∞" are numbers; "nan" is not.
std::optional<double> ParseNumber(std::string_view text);

// For display: whole numbers in full, others to `digits` significant digits, with − and ∞.
std::string FormatNumber(double value, int digits = 4);

// For a text field: ParseNumber reads it back.
std::string EditableNumber(double value, int digits = 6);

// 1,234,567
std::string FormatCount(int64_t count);

// The pieces between any of the separators; empty ones are dropped.
std::vector<std::string_view> Split(std::string_view text, std::string_view separators);

// The start of a user's text, in quotes, fit for a one-line message.
std::string Quote(std::string_view text);

}  // namespace mrf
