// The geometric schedule: each iteration's temperature is the last one's times a factor.
#pragma once

#include <algorithm>

#include "base/math.h"

namespace mrf {

class Cooling {
 public:
  Cooling(double start, double factor) : start_(start), log_factor_(Log(factor)) {}

  // From `start` in the first iteration to `end` in the last.
  static Cooling Between(double start, double end, int64_t iterations) {
    return {start, Exp((Log(end) - Log(start)) / static_cast<double>(std::max<int64_t>(iterations - 1, 1)))};
  }

  // From the iteration's number alone, so that it does not matter how the run got there.
  double Temperature(int64_t iteration) const {
    return std::max(start_ * Exp(log_factor_ * static_cast<double>(iteration)), 1e-300);
  }

 private:
  double start_;
  double log_factor_;
};

}  // namespace mrf
