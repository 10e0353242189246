import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { describe, test } from "node:test";

import { load } from "../../build/api/index.mjs";
import { mrfJson, ROOT, scratch } from "../support/command.mjs";
import { volume } from "../support/instances.mjs";

for (const threads of [1, 2]) {
  describe(`the API with ${threads} thread(s)`, async () => {
    const playground = await load({ threads });

    test("solves as the command does", () => {
      const result = playground.solve({
        problem: "stereo",
        solver: "bp",
        options: { iterations: 3, truncate: Infinity },
      });
      assert.equal(result.energy, mrfJson("native", "run", "stereo", "--solver", "bp", "--iterations", "3").energy);
      assert.deepEqual([result.shape, result.labels.length], [[250, 370], 250 * 370]);
    });

    test("steps, explains, rewinds and saves", () => {
      const unary = volume(1, 2, 2, (x, y, label) => [5, 2, 1, 3][2 * x + label]);
      const experiment = playground.start({ problem: "grid", inputs: { unary }, solver: "bp", options: { weight: 4 } });
      assert.deepEqual([...experiment.result().labels], [1, 0]);
      assert.deepEqual(experiment.explain().lines.at(-1).values, [0, 2]);
      assert.deepEqual(experiment.advance().inspect(0, 0).lines.at(-1).values, [5, 4]);
      assert.equal(experiment.advance("iteration", 2).result().energy, 5);
      assert.equal(playground.open(experiment.save()).result().steps, 4);
      assert.equal(experiment.seek(0).result().energy, 7);
      experiment.dispose();
      assert.throws(() => experiment.result(), /disposed/);
    });

    test("throws plain errors and goes on", () => {
      assert.throws(() => playground.solve({ problem: "stereo", options: { labels: 0 } }), /labels must be at least 1/);
      assert.throws(() => playground.solve({ problem: "table", inputs: { model: "MARKOV x" } }), /line 1/);
      assert.equal(playground.solve({ problem: "table" }).energy, 5);
    });
  });
}

test("the generated types accept a good recipe and refuse bad ones", () => {
  const program = scratch(
    "use.mts",
    `
    import { load } from ${JSON.stringify(`${ROOT}/build/api/index.mjs`)};
    const playground = await load();
    const energy: number = playground.solve({ problem: "stereo", solver: "bp", options: { damping: 0.5, neighbours: 8 } }).energy;
    // @ts-expect-error
    playground.solve({ problem: "stereo", solver: "anneal", options: { damping: energy } });
    // @ts-expect-error
    playground.solve({ problem: "restore", options: { prior: "cubic" } });`,
  );
  const options = ["--ignoreConfig", "--noEmit", "--strict", "--module", "nodenext", "--target", "es2023"];
  const { status, stdout } = spawnSync("npx", ["tsc", ...options, program], { cwd: ROOT, encoding: "utf8" });
  assert.equal(status, 0, stdout);
});
