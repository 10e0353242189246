// Words separated by white space, with # comments, for formats whose errors should name a line.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace mrf {

// Without its UTF-8 byte-order mark. Throws InputError for UTF-16, or for bytes that are not text.
std::string_view AsText(std::string_view bytes);

class Tokens {
 public:
  explicit Tokens(std::string_view text) : rest_(text) {}

  bool AtEnd();
  // `what` names the thing that is expected. All throw InputError with the line.
  std::string_view Word(std::string_view what);
  double Number(std::string_view what);
  int64_t Integer(std::string_view what, int64_t min, int64_t max);
  [[noreturn]] void Fail(const std::string& message) const;

  // What follows the last word.
  std::string_view rest() const { return rest_; }

 private:
  std::string_view rest_;
  int line_ = 1;
};

}  // namespace mrf
