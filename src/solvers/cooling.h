// The geometric schedule: each iteration's temperature is the last one's times a factor.
#pragma once

#include <algorithm>

#include "solvers/site_options.h"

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

struct CoolingOptions {
  int iterations = 2000;
  double start_temperature = 0;
  double end_temperature = 0;
  double cooling = 0;
  StartingLabels start = StartingLabels::kEvidence;

  // The arguments stand in for temperatures that are left on auto.
  Cooling Schedule(double usual_start, double usual_end) const {
    const double first = start_temperature > 0 ? start_temperature : std::max(usual_start, end_temperature);
    if (cooling > 0) return {first, cooling};
    return Cooling::Between(first, end_temperature > 0 ? end_temperature : std::min(usual_end, first), iterations);
  }
};

template <class Options>
OptionTable<Options>& AddCoolingOptions(OptionTable<Options>& table) {
  return table
      .Add(&Options::iterations,
           IterationsOption("Each iteration visits every site once. The cooling is spread over all of them."))
      .Add(&Options::start_temperature, {.key = "start-temperature",
                                         .label = "Start T",
                                         .help = "The first iteration's temperature.",
                                         .slider = {0.01, 1000},
                                         .min_means = "auto"})
      .Add(&Options::end_temperature, {.key = "end-temperature",
                                       .label = "End T",
                                       .help = "The last iteration's temperature, unless a cooling factor is set.",
                                       .slider = {0.01, 1000},
                                       .min_means = "auto",
                                       .placement = Placement::kAdvanced})
      .Add(&Options::cooling, {.key = "cooling",
                               .label = "Cooling",
                               .help = "T is multiplied by this factor after each iteration.",
                               .max = 1,
                               .min_means = "auto",
                               .placement = Placement::kAdvanced})
      .Add(&Options::start, StartOption());
}

}  // namespace mrf
