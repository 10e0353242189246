// The time of one iteration, beside the Middlebury MRF library's.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";

import { ROOT, scratch } from "../support/command.mjs";
import { INSTANCES, volume } from "../support/instances.mjs";
import { median, native, PEER, peer } from "./interfaces.mjs";
import { against, milliseconds, table } from "./report.mjs";

// Milliseconds, on the machine of docs/performance.md, for when there is no peer to time.
const RECORDED = {
  bp: { tsukuba: 57, teddy: 216 },
  trws: { tsukuba: 27, teddy: 182 },
  expansion: { tsukuba: 378, teddy: 2831 },
};

async function compare(title, solver, iterations, bench) {
  const rows = [];
  for (const [name, recorded] of Object.entries(RECORDED[solver])) {
    const each = async (time, threads, count = iterations, repeats = 3) => {
      const run = {
        unary: bench.volume(name),
        options: { ...INSTANCES[name].options, iterations: count },
        solver,
        threads,
      };
      const { seconds, setup_seconds = 0, iterations } = await median(time, run, repeats);
      return (seconds - setup_seconds) / iterations;
    };
    const baseline = PEER ? await each(peer, 1, Math.min(iterations, 10), 1) : recorded / 1e3;
    const row = [name, milliseconds(baseline)];
    for (const time of [native, bench.browser.time])
      for (const threads of [2, 1]) row.push(against(await each(time, threads), baseline));
    rows.push(row);
  }
  const header = [
    "",
    PEER ? "Middlebury" : "Middlebury (recorded)",
    "Native, 2 threads",
    "1 thread",
    "Chromium, 2 threads",
    "1 thread",
  ];
  table(`${title}, ms, over ${iterations} with our set-up included`, header, rows);
}

export const bp = (bench) => compare("An iteration of BP", "bp", 30, bench);
export const trws = (bench) => compare("An iteration of TRW-S", "trws", 30, bench);
export const expansion = (bench) => compare("A cycle of expansion", "expansion", 3, bench);

// Both sizes are well out of cache.
export async function scaling() {
  const rows = [];
  for (const [width, height] of [
    [800, 600],
    [2530, 1898],
  ]) {
    const unary = scratch(
      "large.npy",
      volume(height, width, 32, (x, y, label) => (x * x + 7 * y + label * label * (x + y)) % 61),
    );
    const seconds = async (iterations) =>
      (await median(native, { unary, options: { weight: 20, iterations }, solver: "trws", threads: 2 })).seconds;
    const each = ((await seconds(12)) - (await seconds(2))) / 10;
    rows.push([`${width}×${height}×32`, each]);
  }
  const format = ([size, each]) => [size, milliseconds(each), `${(each / rows[0][1]).toFixed(1)}×`];
  table("An iteration of TRW-S with ten times the pixels, natively", ["", "ms", "Growth"], rows.map(format));
}

export function cut() {
  const program = `${ROOT}/build/native/tests/cut_bench`;
  if (!existsSync(program)) return console.log("\nA binary cut: skipped, because libmaxflow is not installed.");
  const row = ({ name, ours_ms, peer_ms }) => [
    name,
    milliseconds(peer_ms / 1e3),
    against(ours_ms / 1e3, peer_ms / 1e3),
  ];
  table("A binary cut, ms", ["", "libmaxflow", "Native"], JSON.parse(execFileSync(program)).map(row));
}
