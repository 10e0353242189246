// The time of one iteration, beside the Middlebury MRF library's.
import { INSTANCES } from "../support/instances.mjs";
import { median, native, PEER, peer } from "./interfaces.mjs";
import { against, milliseconds, table } from "./report.mjs";

// Milliseconds, on the machine of docs/performance.md, for when there is no peer to time.
const RECORDED = { bp: { tsukuba: 57, teddy: 216 } };

async function compare(title, solver, iterations, { browser, volume }) {
  const rows = [];
  for (const [name, recorded] of Object.entries(RECORDED[solver])) {
    const each = async (time, threads, count = iterations, repeats = 3) => {
      const run = { unary: volume(name), options: { ...INSTANCES[name].options, iterations: count }, solver, threads };
      const { seconds, setup_seconds = 0, iterations } = await median(time, run, repeats);
      return (seconds - setup_seconds) / iterations;
    };
    const baseline = PEER ? await each(peer, 1, Math.min(iterations, 10), 1) : recorded / 1e3;
    const row = [name, milliseconds(baseline)];
    for (const time of [native, browser.time]) for (const threads of [2, 1]) row.push(against(await each(time, threads), baseline));
    rows.push(row);
  }
  const header = ["", PEER ? "Middlebury" : "Middlebury (recorded)", "Native, 2 threads", "1 thread", "Chromium, 2 threads", "1 thread"];
  table(`${title}, ms, over ${iterations} with our set-up included`, header, rows);
}

export const bp = (bench) => compare("An iteration of BP", "bp", 30, bench);
