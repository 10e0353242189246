// Ways to time one run of a cost volume: ours natively and in Chromium, and a peer's.
import { spawnSync } from "node:child_process";
import { cpSync, linkSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

import { chromium } from "@playwright/test";

import { serve } from "../../web/serve.mjs";
import { launchOptions } from "../support/chromium.mjs";
import { flags, mrfJson, ROOT, scratch } from "../support/command.mjs";

// A run is {unary: path, options, solver, threads, stopEnergy}. Each timer returns {seconds, energy, iterations}.
const stopFlag = ({ stopEnergy }) => (stopEnergy === undefined ? {} : { "stop-energy": stopEnergy });

export function native(run) {
  const { unary, options, solver, threads } = run;
  return mrfJson("native", "run", "grid", ...flags({ unary, ...options, solver, threads, ...stopFlag(run) }));
}

export const PEER = process.env.MRF_PEER;

export function peer(run) {
  const words = flags({ solver: run.solver, unary: run.unary, ...run.options, ...stopFlag(run) });
  const { status, stdout, stderr } = spawnSync(PEER, words, { encoding: "utf8", maxBuffer: 1e9 });
  if (status !== 0) throw new Error(`the peer failed: ${stderr}`);
  return JSON.parse(stdout);
}

/** The JavaScript API in a cross-origin isolated tab. */
export async function openBrowser() {
  const site = scratch("site");
  mkdirSync(site);
  cpSync(`${ROOT}/build/api`, site, { recursive: true });
  writeFileSync(join(site, "index.html"), "<!doctype html><title>Benchmark</title>");
  const server = await serve(site);
  const browser = await chromium.launch(launchOptions);
  const served = new Set();
  let tab;

  async function newTab() {
    await tab?.close();
    tab = await browser.newPage();
    await tab.goto(server.url);
    // The browser is busy for a moment after it opens a tab.
    await tab.waitForTimeout(500);
  }

  function time(run) {
    if (!served.has(run.unary)) linkSync(run.unary, join(site, basename(run.unary)));
    served.add(run.unary);
    return tab.evaluate(
      async ({ file, options, solver, threads, stopEnergy, traced }) => {
        globalThis.playgrounds ??= {};
        const playground = (globalThis.playgrounds[threads] ??= await (await import("/index.mjs")).load({ threads }));
        const recipe = { problem: "grid", inputs: { unary: await (await fetch(file)).bytes() }, options, solver };
        if (!traced) return { ...playground.solve(recipe, { stopEnergy }), labels: null, marginals: null };
        const [experiment, trace] = [playground.start(recipe), []];
        for (let now; !now?.stop; trace.push([now.seconds, now.energy])) now = experiment.advance("iteration").result();
        experiment.dispose();
        return { trace };
      },
      { ...run, file: basename(run.unary) },
    );
  }

  await newTab();
  return {
    version: browser.version(),
    time,
    /** Also counts compiling the kernels, and first touching the memory. */
    async timeFirstRun(run) {
      await newTab();
      return time(run);
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

/** The run of median time. */
export async function median(time, run, repeats = 3) {
  const results = [];
  for (let i = 0; i < repeats; i++) results.push(await time(run));
  return results.sort((a, b) => a.seconds - b.seconds)[repeats >> 1];
}
