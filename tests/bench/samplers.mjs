// Single-site updates a second on a noisy binary picture, beside sampler_baseline.cpp.
import { execFileSync } from "node:child_process";

import { ROOT, scratch } from "../support/command.mjs";
import { volume } from "../support/instances.mjs";
import { median, native } from "./interfaces.mjs";
import { table } from "./report.mjs";

const [SIDE, ITERATIONS] = [512, 300];

export async function samplers({ browser }) {
  const observed = (x, y) => (((x >> 5) + (y >> 5)) % 2) ^ (Math.abs(Math.sin(x * 12.9 + y * 78.2) * 43758) % 1 < 0.1);
  const unary = scratch(
    "binary.npy",
    volume(SIDE, SIDE, 2, (x, y, label) => (label === observed(x, y) ? 0 : 2)),
  );
  const baseline = JSON.parse(execFileSync(`${ROOT}/build/native/tests/sampler_baseline`));
  const rows = [];
  for (const solver of ["gibbs", "anneal"]) {
    const row = [solver, (baseline[solver] / 1e6).toFixed(0)];
    for (const time of [native, browser.time]) {
      for (const threads of [2, 1]) {
        const { seconds } = await median(time, {
          unary,
          options: { weight: 1, iterations: ITERATIONS },
          solver,
          threads,
        });
        const rate = (SIDE * SIDE * ITERATIONS) / seconds;
        row.push(`${(rate / 1e6).toFixed(0)} (${(rate / baseline[solver]).toFixed(1)}×)`);
      }
    }
    rows.push(row);
  }
  table(
    "Million updates a second",
    ["", "Scalar loop", "Native, 2 threads", "1 thread", "Chromium, 2 threads", "1 thread"],
    rows,
  );
}
