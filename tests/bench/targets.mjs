// The time that `auto` takes to come within 1% and 0.1% of the bound, beside the fastest peer.
import { readFileSync, writeFileSync } from "node:fs";

import { ROOT, scratch } from "../support/command.mjs";
import { INSTANCES } from "../support/instances.mjs";
import { median, native, PEER, peer } from "./interfaces.mjs";
import { energyAgainstTime } from "./plot.mjs";
import { against, milliseconds, table } from "./report.mjs";

const GAPS = [0.01, 0.001];
// The peers that come close to being the fastest, and the seconds recorded for the fastest at each gap.
const PEERS = {
  tsukuba: { solvers: ["trws"], recorded: [0.28, 0.86] },
  venus: { solvers: ["trws", "trws-simd"], recorded: [0.42, 2.55] },
  teddy: { solvers: ["trws-simd"], recorded: [0.8, 8.6] },
  penguin: { solvers: ["trws"], recorded: [1.74, 10.3] },
  house: { solvers: ["trws"], recorded: [1.45, 2.89] },
};

async function timePeers(name, run) {
  if (!PEER) return { seconds: PEERS[name].recorded };
  const { bound } = INSTANCES[name];
  const results = [];
  for (const solver of PEERS[name].solvers) {
    results.push(
      await median(peer, { ...run, solver, options: { ...run.options, iterations: 1000 }, stopEnergy: 1.001 * bound }),
    );
  }
  const reached = ({ trace }, gap) => trace.find(([, energy]) => energy <= (1 + gap) * bound)[0];
  return {
    seconds: GAPS.map((gap) => Math.min(...results.map((result) => reached(result, gap)))),
    trace: results.sort((a, b) => a.seconds - b.seconds)[0].trace,
  };
}

function nativeTrace(run) {
  const trace = scratch("trace.csv");
  const result = native({ ...run, options: { ...run.options, trace } });
  const rows = readFileSync(trace, "utf8").trim().split("\n").slice(1);
  return { ...result, trace: rows.map((row) => row.split(",").map(Number)).map((cells) => [cells.at(-1), cells[1]]) };
}

export async function targets({ browser, volume }) {
  const columns = [native, browser.time].flatMap((time) => [2, 1].map((threads) => ({ time, threads, ratios: [] })));
  columns.push({ time: browser.timeFirstRun, threads: 2, ratios: [] });
  const [rows, endings, plots] = [[], [], {}];
  for (const [name, { options, bound, best }] of Object.entries(INSTANCES)) {
    const run = { unary: volume(name), options, solver: "auto", threads: 2 };
    const peers = await timePeers(name, run);
    for (const [index, gap] of GAPS.entries()) {
      const row = [`${name} to ${100 * gap}%`, milliseconds(peers.seconds[index])];
      for (const { time, threads, ratios } of columns) {
        const { seconds, energy } = await median(time, { ...run, threads, stopEnergy: (1 + gap) * bound });
        if (energy > (1 + gap) * bound) throw new Error(`auto stopped at ${energy} on ${name}`);
        ratios.push(peers.seconds[index] / seconds);
        row.push(against(seconds, peers.seconds[index]));
      }
      rows.push(row);
    }
    const end = nativeTrace(run);
    endings.push([
      name,
      end.energy.toLocaleString("en"),
      `${(100 * (end.energy / best - 1)).toFixed(4)}%`,
      milliseconds(end.seconds),
    ]);
    const traces = { native: end.trace, Chromium: (await browser.time({ ...run, traced: true })).trace };
    plots[name] = { bound, traces: peers.trace ? { ...traces, peer: peers.trace } : traces };
  }
  const summary = (title, of) => [title, "", ...columns.map(({ ratios }) => `**${of(ratios).toFixed(1)}×**`)];
  rows.push(summary("**Geometric mean**", (ratios) => ratios.reduce((a, b) => a * b) ** (1 / ratios.length)));
  rows.push(summary("**Worst**", (ratios) => Math.min(...ratios)));
  const header = [
    "",
    PEER ? "Fastest peer" : "Fastest peer (recorded)",
    "Native, 2 threads",
    "1 thread",
    "Chromium, 2 threads",
    "1 thread",
    "First run in a tab",
  ];
  table("auto, ms", header, rows);
  table("auto, left to run natively", ["", "Energy", "Against the best known", "ms"], endings);
  writeFileSync(`${ROOT}/build/energy-against-time.svg`, energyAgainstTime(plots));
}
