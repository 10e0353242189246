// Tables of numbers as text: CSV, or cells pasted from a spreadsheet.
#pragma once

#include <string>
#include <string_view>

#include "base/array.h"
#include "model/energy.h"

namespace mrf {

// Cells are separated by tabs, semicolons, commas or spaces; with the first two, a comma is the decimal mark. Blank
// lines, # comments and rows of words above the numbers are skipped. Throws InputError with the line.
// A `separator` of 0 is found from each line.
Array ReadMatrix(std::string_view bytes, char separator = 0);

std::string WriteCsv(int64_t columns, const Labelling& labels);

}  // namespace mrf
