#include "solvers/graphs/highs.h"

#ifndef __EMSCRIPTEN__

#include <interfaces/highs_c_api.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <memory>
#include <vector>

#include "base/text.h"

namespace mrf {
namespace {

// HiGHS reads programs only from files.
bool Read(void* highs, const char* text) {
  std::string path = std::filesystem::temp_directory_path() / "mrf-XXXXXX.lp";
  const int descriptor = mkstemps(path.data(), 3);
  if (descriptor < 0) return false;
  close(descriptor);
  const bool is_read =
      (std::ofstream(path) << text).flush() && Highs_readModel(highs, path.c_str()) != kHighsStatusError;
  std::filesystem::remove(path);
  return is_read;
}

}  // namespace

HighsStatus mrf_solve_program(const char* text, const char* names, double* results) {
  const std::unique_ptr<void, decltype(&Highs_destroy)> owner(Highs_create(), Highs_destroy);
  void* highs = owner.get();
  Highs_setBoolOptionValue(highs, "output_flag", 0);
  Highs_setIntOptionValue(highs, "threads", 1);
  for (const char* gap : {"mip_rel_gap", "mip_abs_gap"}) Highs_setDoubleOptionValue(highs, gap, 0);
  if (!Read(highs, text) || Highs_run(highs) == kHighsStatusError) return HighsStatus::kFailed;
  if (Highs_getModelStatus(highs) == kHighsModelStatusInfeasible) return HighsStatus::kInfeasible;
  if (Highs_getModelStatus(highs) != kHighsModelStatusOptimal) return HighsStatus::kFailed;

  std::vector<double> values(Highs_getNumCol(highs));
  Highs_getSolution(highs, values.data(), nullptr, nullptr, nullptr);
  for (const std::string_view name : Split(names, " ")) {
    HighsInt column = 0;
    Highs_getColByName(highs, std::string(name).c_str(), &column);
    *results++ = values[column];
  }
  *results = Highs_getObjectiveValue(highs);
  return HighsStatus::kOptimal;
}

}  // namespace mrf

#endif
