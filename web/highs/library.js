// An Emscripten library: the function that src/solvers/graphs/highs.h declares. The loader supplies Module.solveProgram.
/* global addToLibrary, Module, UTF8ToString, HEAPF64 */
addToLibrary({
  mrf_solve_program__proxy: "sync",
  mrf_solve_program__sig: "ippp",
  mrf_solve_program__deps: ["$UTF8ToString"],
  mrf_solve_program: (text, names, results) => {
    const outcome = Module["solveProgram"](UTF8ToString(text), UTF8ToString(names));
    if (typeof outcome === "string") return ["pending", "optimal", "infeasible", "failed"].indexOf(outcome);
    HEAPF64.set(outcome, results / 8);
    return 1;
  },
});
