// The options that every grid problem shares.
#pragma once

#include <string>

#include "problems/problem.h"

namespace mrf {

enum class Neighbours { kFour, kEight };

inline constexpr double kLargestWeight = 1e100;

struct PriorOptions {
  PriorShape prior = PriorShape::kPotts;
  double weight = 1;
  double truncate = kInfinity;
  Neighbours neighbours = Neighbours::kFour;
  double temperature = 1;

  int neighbour_count() const { return neighbours == Neighbours::kFour ? 4 : 8; }
  // A model with this prior and no unary yet. Throws InputError if it is past the limits.
  GridMrf NewModel(int64_t width, int64_t height, int64_t labels) const;
  std::string Formula() const;
};

template <class Options>
OptionTable<Options>& AddPriorOptions(OptionTable<Options>& table) {
  return table.Add(&Options::temperature, TemperatureOption(Placement::kWithMarginals))
      .Add(&Options::weight, {.key = "weight",
                              .label = "Prior α",
                              .help = "How much it costs neighbours to differ. More gives a smoother result.",
                              .min = -kLargestWeight,
                              .max = kLargestWeight,
                              .slider = {0.1, 100}})
      .Add(&Options::prior, {.key = "prior",
                             .label = "Shape",
                             .help = "The cost of labels a and b side by side: [a ≠ b], |a − b| or (a − b)².",
                             .choices = {"potts", "linear", "quadratic"}})
      .Add(&Options::truncate,
           {.key = "truncate",
            .label = "Truncate",
            .help = "A cap on the linear or quadratic shape, so that a real edge is not smoothed away.",
            .max = kInfinity,
            .slider = {1, 400}})
      .Add(&Options::neighbours, {.key = "neighbours",
                                  .label = "Neighbours",
                                  .help = "With 8, pixels are also joined along the diagonals.",
                                  .choices = {"4", "8"},
                                  .placement = Placement::kAdvanced});
}

}  // namespace mrf
