// MRF Playground for JavaScript, in Node or a browser. docs/api.md describes it.

/** @typedef {import("./recipe.mjs").Recipe} Recipe */
/** @typedef {"step" | "sweep" | "iteration"} Unit */

/**
 * What `mrf run --json` prints, and the labels.
 * @typedef {object} Result
 * @property {Uint16Array} labels
 * @property {number[]} shape height and width, or the number of variables
 * @property {number} energy
 * @property {number} likelihood
 * @property {number} prior
 * @property {number | null} lower_bound
 * @property {number} iterations
 * @property {number} steps
 * @property {string | null} stop why the solver stopped, or null if it can go on
 * @property {number} seconds
 * @property {string[]} notes
 * @property {string} [method] what `auto` chose
 * @property {number} [mean_energy]
 * @property {number[][]} [indicators] the optimum of the linear relaxation
 * @property {number} [log_z]
 * @property {number[][]} [marginals]
 * @property {number} [psnr]
 * @property {number} [bad_pixels]
 */

/** @typedef {{title: string, summary: string, lines: {name: string, text: string, values: number[]}[]}} Explanation */

/**
 * @typedef {object} Experiment
 * @property {(unit?: Unit, count?: number) => Experiment} advance
 * @property {(step: number) => Experiment} seek goes to any step, earlier or later
 * @property {(options?: {stopEnergy?: number}) => Experiment} run goes on until the solver stops
 * @property {() => Result} result
 * @property {() => Float32Array} marginals a grid's, as height × width × labels; empty if the solver has none
 * @property {() => Explanation} explain the arithmetic of the next step
 * @property {(x: number, y: number) => Explanation} inspect what the solver knows about a pixel
 * @property {() => string} save the text of a file for `open` and `mrf run --open`
 * @property {() => void} dispose frees its memory now, rather than when it is collected
 */

/**
 * @typedef {object} Playground
 * @property {number} threads
 * @property {(recipe: Recipe, options?: {stopEnergy?: number}) => Result} solve
 * @property {(recipe: Recipe) => Experiment} start
 * @property {(saved: string) => Experiment} open
 * @property {() => import("./recipe.mjs").Catalogue} catalogue
 */

const UNITS = ["step", "sweep", "iteration"];
/** @type {FinalizationRegistry<{delete(): void}>} */
const collector = new FinalizationRegistry((handle) => handle.delete());

/**
 * JSON has no infinity, so the core writes "inf".
 * @param {string} json
 */
const parse = (json) => JSON.parse(json, (key, value) => (value === "inf" && key !== "text" ? Infinity : value));

/** @param {number} count */
function checkCount(count) {
  if (!Number.isSafeInteger(count) || count < 0) throw new RangeError(`${count} is not a whole number from 0`);
  return count;
}

/**
 * @param {any} handle the core's Handle, which users never see
 * @returns {Experiment}
 */
function wrap(handle) {
  /** @type {import("./core-threads.mjs").Handle | null} */
  let core = handle;
  const live = () => {
    if (!core) throw new Error("this experiment has been disposed of");
    return core;
  };
  /** @type {Experiment} */
  const experiment = {
    advance(unit = "step", count = 1) {
      if (!UNITS.includes(unit)) throw new RangeError(`the unit must be one of ${UNITS.join(", ")}`);
      live().advance(UNITS.indexOf(unit), checkCount(count));
      return experiment;
    },
    seek(step) {
      live().seek(checkCount(step));
      return experiment;
    },
    run({ stopEnergy } = {}) {
      live().run(stopEnergy);
      return experiment;
    },
    result: () => ({ ...parse(live().result()), labels: live().labels(), shape: parse(live().shape()) }),
    marginals: () => live().marginals(),
    explain: () => parse(live().explain()),
    inspect: (x, y) => parse(live().inspect(x, y)),
    save: () => live().save(),
    dispose() {
      collector.unregister(experiment);
      core?.delete();
      core = null;
    },
  };
  collector.register(experiment, handle, experiment);
  return experiment;
}

/**
 * Loads the solvers. In a page that is not cross-origin isolated they have one thread.
 * @param {{threads?: number, ilp?: boolean}} [options] `ilp` also loads HiGHS, which that solver needs
 * @returns {Promise<Playground>}
 */
export async function load({
  threads = Math.min(globalThis.navigator?.hardwareConcurrency ?? 1, 8),
  ilp = false,
} = {}) {
  if (!Number.isInteger(threads) || threads < 1 || threads > 64) throw new RangeError("threads must be from 1 to 64");
  if (globalThis.crossOriginIsolated === false) threads = 1;
  const { default: loadCore } = await (threads > 1 ? import("./core-threads.mjs") : import("./core-single.mjs"));
  const core = await loadCore({
    workers: threads - 1,
    solveProgram: ilp ? await (await import("./programs.mjs")).loadSolver() : () => "failed",
  });

  /**
   * @param {Recipe} recipe
   * @param {boolean} rewinds
   */
  function create({ inputs = {}, ...request }, rewinds) {
    if (request.solver === "ilp" && !ilp) throw new Error("the ilp solver needs load({ ilp: true })");
    const json = JSON.stringify(request, (_, value) =>
      typeof value === "number" && !Number.isFinite(value) ? `${value}` : value,
    );
    const files = Object.entries(inputs).map(([key, bytes]) => ({ key, bytes }));
    return wrap(core.Handle.create(json, files, threads, rewinds));
  }

  return {
    threads,
    solve(recipe, options) {
      const experiment = create(recipe, false);
      try {
        return experiment.run(options).result();
      } finally {
        experiment.dispose();
      }
    },
    start: (recipe) => create(recipe, true),
    open: (saved) => wrap(core.Handle.open(saved, threads)),
    catalogue: () => parse(core.catalogue()),
  };
}
