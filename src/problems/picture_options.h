// What the problems that start from pictures share: the data term's weight, and fitting a large picture into memory.
#pragma once

#include <string>
#include <vector>

#include "problems/prior_options.h"
#include "problems/problem.h"

namespace mrf {

struct Size {
  int width;
  int height;
};

struct PictureOptions : PriorOptions {
  double data_weight = 1;
  int fit_megabytes = 0;

  // The picture's own size, or a smaller one with a note that says so.
  Size Fit(const Image& picture, int labels, std::vector<std::string>& notes) const;
};

template <class Options>
OptionTable<Options>& AddPictureOptions(OptionTable<Options>& table) {
  table
      .Add(&Options::data_weight, {.key = "data-weight",
                                   .label = "Data β",
                                   .help = "How much it costs to disagree with the pictures.",
                                   .min = 1 / kLargestWeight,
                                   .max = kLargestWeight,
                                   .slider = {0.1, 10}})
      .Add(&Options::fit_megabytes,
           {.key = "fit-megabytes",
            .label = "Memory",
            .help = "Scale the pictures down until any solver fits this many megabytes; 0 never does.",
            .max = 1e6,
            .placement = Placement::kHidden});
  return AddPriorOptions(table);
}

// Throws IncompleteInput unless `other` is null or has the size of `reference`.
template <class T>
void CheckSameSize(const Image& reference, std::string_view reference_name, const Raster<T>* other,
                   std::string_view name);

// A 16-bit cost volume for the model. fill(y, costs) writes one row of it.
std::shared_ptr<const Array> BuildCosts(const GridMrf& model, ThreadPool& pool,
                                        const std::function<void(int, uint16_t*)>& fill);

}  // namespace mrf
