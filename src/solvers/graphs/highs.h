// The HiGHS solver, for programs in LP text. Native builds link its library. In WebAssembly the function is in
// web/highs-library.js, and HiGHS is a module of its own, loaded on first use.
#pragma once

namespace mrf {

enum class HighsStatus { kPending, kOptimal, kInfeasible, kFailed };

// `names` lists columns, separated by spaces. `results` gets their values, then the objective. After kPending, ask
// again.
extern "C" HighsStatus mrf_solve_program(const char* text, const char* names, double* results);

}  // namespace mrf
