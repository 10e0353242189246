// Runs the mrf command, natively or in WebAssembly.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "../..");
export const COMMANDS = {
  native: [join(ROOT, "build/native/mrf")],
  wasm: [process.execPath, join(ROOT, "build/node/mrf.mjs")],
};

export const flags = (options) => Object.entries(options).flatMap(([key, value]) => [`--${key}`, String(value)]);

export function mrf(build, ...words) {
  const [program, ...first] = COMMANDS[build];
  return spawnSync(program, [...first, ...words], { encoding: "utf8", maxBuffer: 1e9 });
}

export function mrfJson(build, ...words) {
  const { status, stdout, stderr } = mrf(build, ...words, "--json");
  if (status !== 0) throw new Error(`mrf ${words.join(" ")} ended with ${status}: ${stderr}`);
  return JSON.parse(stdout);
}

const folder = mkdtempSync(join(tmpdir(), "mrf-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** A path in a temporary folder, with these contents if they are given. */
export function scratch(name, contents) {
  if (contents !== undefined) writeFileSync(join(folder, name), contents);
  return join(folder, name);
}
