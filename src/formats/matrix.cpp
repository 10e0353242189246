#include "formats/matrix.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "base/error.h"
#include "base/text.h"
#include "formats/tokens.h"

namespace mrf {
namespace {

constexpr std::string_view kPadding = " \t\"";

bool IsBlank(std::string_view text) { return text.find_first_not_of(" \t\",;") == std::string_view::npos; }

// Keeps empty cells, except at the end of the row, where spreadsheets pad.
std::vector<std::string_view> SplitCells(std::string_view line, char separator) {
  if (separator == ' ') return Split(line, kPadding);
  std::vector<std::string_view> cells;
  for (size_t begin = 0; begin <= line.size();) {
    const size_t end = std::min(line.find(separator, begin), line.size());
    cells.push_back(line.substr(begin, end - begin));
    begin = end + 1;
  }
  while (!cells.empty() && IsBlank(cells.back())) cells.pop_back();
  return cells;
}

std::optional<double> ParseCell(std::string_view cell) {
  std::string text(cell);
  std::ranges::replace(text, ',', '.');
  std::ranges::replace(text, '"', ' ');
  return ParseNumber(text);
}

char FindSeparator(std::string_view line) {
  line = line.substr(0, line.find_last_not_of(" \t") + 1);
  for (const char separator : {';', '\t', ','}) {
    if (line.find(separator) != std::string_view::npos) return separator;
  }
  return ' ';
}

}  // namespace

Array ReadMatrix(std::string_view bytes, char separator) {
  std::string_view text = AsText(bytes);
  std::vector<double> values;
  int64_t rows = 0;
  int64_t columns = 0;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(1, text.size()));
    if (IsBlank(line) || line.starts_with("# ")) continue;
    const auto cells = SplitCells(line, separator != 0 ? separator : FindSeparator(line));
    // A row that is mostly numbers is data with a fault in it, not a heading.
    const auto is_word = [](std::string_view cell) { return !IsBlank(cell) && !ParseCell(cell); };
    if (rows == 0 && 2 * std::ranges::count_if(cells, is_word) > std::ssize(cells)) continue;
    for (size_t column = 0; column < cells.size(); ++column) {
      const std::optional<double> value = ParseCell(cells[column]);
      if (!value) throw InputError("line {}, cell {}: {} is not a number", number, column + 1, Quote(cells[column]));
      values.push_back(*value);
    }
    if (rows++ == 0) columns = std::ssize(cells);
    if (std::ssize(cells) != columns) {
      throw InputError("line {} has {} cells, but the rows above have {}", number, cells.size(), columns);
    }
  }
  if (rows == 0) throw InputError("it has no rows of numbers");
  return Array::Pack({rows, columns}, values);
}

std::string WriteCsv(int64_t columns, const Labelling& labels) {
  std::string text;
  for (size_t first = 0; first < labels.size(); first += columns) {
    text += fmt::format("{}\n", fmt::join(std::span(labels).subspan(first, columns), ","));
  }
  return text;
}

}  // namespace mrf
