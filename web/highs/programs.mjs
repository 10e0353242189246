// Solves the core's linear and integer programs with HiGHS, which is large and so is loaded on first use.

/** @typedef {number[] | "pending" | "infeasible" | "failed"} Outcome the named columns' values, then the objective */
/** @typedef {(text: string, names: string) => Outcome} Solve */

/** @type {Promise<Solve> | undefined} */
let loading;

/** @returns {Promise<Solve>} */
export function loadSolver() {
  loading ??= import("./highs.mjs").then(async (module) => {
    const highs = await /** @type {() => Promise<any>} */ (/** @type {unknown} */ (module.default))();
    return (text, names) => {
      const { Status, Columns, ObjectiveValue } = highs.solve(text, {
        output_flag: false,
        mip_rel_gap: 0,
        mip_abs_gap: 0,
      });
      if (Status !== "Optimal") return Status === "Infeasible" ? "infeasible" : "failed";
      return [
        ...names
          .trim()
          .split(" ")
          .map((name) => Columns[name].Primal),
        ObjectiveValue,
      ];
    };
  });
  return loading;
}

/**
 * The core cannot wait for a promise, so it asks again until the answer is there. Recent answers are kept for rewinding.
 * @param {(text: string, names: string) => Promise<Outcome>} solve
 * @returns {Solve}
 */
export function polled(solve) {
  /** @type {Map<string, Outcome>} */
  const outcomes = new Map();
  return (text, names) => {
    if (!outcomes.has(text)) {
      for (const [key, outcome] of outcomes) if (outcome === "pending" || outcomes.size > 4) outcomes.delete(key);
      outcomes.set(text, "pending");
      solve(text, names).then(
        (outcome) => outcomes.set(text, outcome),
        () => outcomes.set(text, "failed"),
      );
    }
    const outcome = outcomes.get(text) ?? "pending";
    if (outcome === "failed") outcomes.delete(text);
    return outcome;
  };
}

/** @type {Worker | undefined} */
let worker;
let isWorking = false;

/**
 * In a page, so that a hard program blocks nothing. A new one cancels the last.
 * @param {string} text
 * @param {string} names
 * @returns {Promise<Outcome>}
 */
export function solveInWorker(text, names) {
  if (isWorking) worker?.terminate();
  const own = (worker = !worker || isWorking ? new Worker(import.meta.url, { type: "module", name: "highs" }) : worker);
  isWorking = true;
  own.postMessage([text, names]);
  return new Promise((resolve, reject) => {
    own.onerror = reject;
    own.onmessage = ({ data }) => {
      isWorking = data === "failed";
      resolve(data);
    };
  });
}

if (globalThis.self?.name === "highs") {
  onmessage = async ({ data: [text, names] }) => {
    postMessage(
      await loadSolver()
        .then((solve) => solve(text, names))
        .catch(() => "failed"),
    );
  };
}
