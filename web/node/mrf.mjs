#!/usr/bin/env node
// The mrf command, in WebAssembly.
import { availableParallelism } from "node:os";

import runCommand from "./mrf-core.mjs";

// Workers that are ready before main() starts do not count against the solver's time.
await runCommand({ arguments: process.argv.slice(2), workers: Math.min(availableParallelism(), 8) });
