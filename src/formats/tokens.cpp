#include "formats/tokens.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/text.h"

namespace mrf {

std::string_view AsText(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff"))
    throw InputError("it is UTF-16 text; save it as UTF-8");
  if (bytes.find('\0') != std::string_view::npos) throw InputError("it is not UTF-8 text");
  if (bytes.starts_with("\xef\xbb\xbf")) bytes.remove_prefix(3);
  return bytes;
}

bool Tokens::AtEnd() {
  bool in_comment = false;
  for (; !rest_.empty(); rest_.remove_prefix(1)) {
    const char next = rest_[0];
    if (next == '\n' || next == '\r') {
      if (!rest_.starts_with("\r\n")) ++line_;
      in_comment = false;
    } else if (next == '#') {
      in_comment = true;
    } else if (!in_comment && next != ' ' && next != '\t') {
      return false;
    }
  }
  return true;
}

std::string_view Tokens::Word(std::string_view what) {
  if (AtEnd()) Fail(fmt::format("the file ends where {} should be", what));
  const auto end =
      std::ranges::find_if(rest_, [](char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t' || c == '#'; });
  const std::string_view word = rest_.substr(0, end - rest_.begin());
  rest_.remove_prefix(word.size());
  return word;
}

double Tokens::Number(std::string_view what) {
  const std::string_view word = Word(what);
  const std::optional<double> number = ParseNumber(word);
  if (!number) Fail(fmt::format("expected {}, found {}", what, Quote(word)));
  return *number;
}

int64_t Tokens::Integer(std::string_view what, int64_t min, int64_t max) {
  const double number = Number(what);
  if (number != std::floor(number) || number < static_cast<double>(min) || number > static_cast<double>(max)) {
    Fail(fmt::format("{} must be a whole number from {} to {}, not {}", what, min, max, number));
  }
  return static_cast<int64_t>(number);
}

void Tokens::Fail(const std::string& message) const { throw InputError("line {}: {}", line_, message); }

}  // namespace mrf
