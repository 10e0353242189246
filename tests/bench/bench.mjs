// ./dev bench [NAME…]. docs/performance.md describes the method.
import { cpus } from "node:os";

import { scratch } from "../support/command.mjs";
import { costs, DATA } from "../support/instances.mjs";
import { openBrowser, PEER } from "./interfaces.mjs";
import { bp, cut, expansion, scaling, trws } from "./iterations.mjs";
import { samplers } from "./samplers.mjs";
import { tables } from "./tables.mjs";
import { targets } from "./targets.mjs";

const BENCHMARKS = { targets, bp, trws, expansion, cut, samplers, scaling, tables };

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
if (!names.every((name) => name in BENCHMARKS)) {
  console.error(`The benchmarks are ${Object.keys(BENCHMARKS).join(", ")}.`);
  process.exit(2);
}
if (!DATA) {
  console.log("Skipped: MRF_DATA does not name the folder of benchmark data. See docs/performance.md.");
  process.exit(0);
}

const browser = await openBrowser();
const volumes = {};
const volume = (name) => (volumes[name] ??= scratch(`${name}.npy`, costs(name)));
console.log(`${cpus()[0].model}, ${cpus().length} cores, Chromium ${browser.version}`);
if (!PEER) console.log("MRF_PEER is not set, so ratios are to times recorded in another run, and are only a guide.");
for (const name of names) await BENCHMARKS[name]({ browser, volume });
await browser.close();
