#!/usr/bin/env node
// The mrf command, in WebAssembly.
import { availableParallelism } from "node:os";

import runCommand from "./mrf-core.mjs";
import { loadSolver, polled } from "./programs.mjs";

// The core writes synchronously, which fails on a full pipe unless the pipe blocks.
for (const stream of [process.stdout, process.stderr]) Reflect.get(stream, "_handle")?.setBlocking(true);

await runCommand({
  arguments: process.argv.slice(2),
  // Workers that are ready before main() starts do not count against the solver's time.
  workers: Math.min(availableParallelism(), 8),
  solveProgram: polled(async (text, names) => (await loadSolver())(text, names)),
  // At once: workers that are being torn down could otherwise change the status.
  onExit: (status) => process.exit(status),
});
