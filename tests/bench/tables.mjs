// Exact inference on the UAI models, as whole commands, beside toulbar2.
import { spawnSync } from "node:child_process";

import { mrfJson, scratch } from "../support/command.mjs";
import { uaiModels } from "../support/instances.mjs";
import { milliseconds, table } from "./report.mjs";

const PATIENCE_SECONDS = 10;

function seconds(action) {
  const start = performance.now();
  action();
  return (performance.now() - start) / 1e3;
}

function toulbar2(words) {
  let error;
  const took = seconds(
    () =>
      ({ error } = spawnSync("toulbar2", words, {
        cwd: scratch("."),
        timeout: 1e3 * PATIENCE_SECONDS,
        killSignal: "SIGKILL",
        stdio: "ignore",
      })),
  );
  if (error) return error.code === "ETIMEDOUT" ? `over ${1e3 * PATIENCE_SECONDS}` : "not installed";
  return milliseconds(took);
}

export function tables() {
  const row = ({ name, files, flags }) => [
    name,
    toulbar2(files),
    toulbar2([...files, "-logz"]),
    ...["native", "wasm"].map((build) =>
      milliseconds(seconds(() => mrfJson(build, "run", "table", ...flags, "--solver", "exact"))),
    ),
  ];
  table(
    "MAP state, ln Z and all marginals, ms",
    ["", "toulbar2, MAP", "toulbar2, ln Z", "Native", "Node"],
    uaiModels().map(row),
  );
}
