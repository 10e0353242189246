#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace mrf {

// Something the user can put right. The message is one line that names the cause.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  template <class First, class... Rest>
  InputError(fmt::format_string<First, Rest...> format, First&& first, Rest&&... rest)
      : std::runtime_error(fmt::format(format, std::forward<First>(first), std::forward<Rest>(rest)...)) {}
};

class NoStateIsPossible : public InputError {
 public:
  NoStateIsPossible() : InputError("no state is possible: each breaks a hard constraint or contradicts the evidence") {}
};

// The model is sound, but the chosen solver cannot take it.
class SolverObjects : public InputError {
 public:
  using InputError::InputError;
};

// Every file is readable, but together they are not yet a problem, like half of a stereo pair.
class IncompleteInput : public InputError {
 public:
  using InputError::InputError;
};

}  // namespace mrf
