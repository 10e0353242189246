import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";

import { load } from "../../build/api/index.mjs";
import { COMMANDS, mrf, mrfJson, scratch } from "../support/command.mjs";
import { DATA, uaiModels } from "../support/instances.mjs";

const near = (actual, expected, tolerance, what) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${what}: ${actual} is not ${expected}`);

for (const build of Object.keys(COMMANDS)) {
  describe(`tables in the ${build} command`, () => {
    test("exact matches the UAI competition's answers", { skip: !DATA && "MRF_DATA is not set" }, () => {
      for (const { name, flags, log10Z, log10Map, marginals } of uaiModels()) {
        const result = mrfJson(build, "run", "table", ...flags, "--solver", "exact");
        near(result.log_z / Math.LN10, log10Z, 1e-4, name);
        near(-result.energy / Math.LN10, log10Map, 1e-4, name);
        marginals?.forEach((probability, i) => near(result.marginals.flat()[i], probability, 1e-5, name));
      }
    });

    test("the frustrated cycle's relaxation is fractional, and its integer program is not", () => {
      const words = ["run", "table", "--preset", "frustrated-cycle", "--solver", "ilp"];
      const relaxed = mrfJson(build, ...words, "--relaxation");
      assert.deepEqual(
        [relaxed.stop, relaxed.lower_bound, relaxed.indicators.flat()],
        ["fractional", 0.25, Array(6).fill(0.5)],
      );
      assert.equal(mrfJson(build, ...words, "--save", scratch("ilp.json")).energy, 3);
      assert.equal(mrfJson(build, "run", "--open", scratch("ilp.json")).lower_bound, 3);
    });

    test("an exported model and its evidence give the same answers", () => {
      const [model, evidence] = [scratch("out.uai"), scratch("out.evid")];
      const exports = ["--export", model, "--export", evidence, "--export", scratch("out.lp")];
      const before = mrfJson(
        build,
        "run",
        "table",
        "--preset",
        "parity-check",
        "--evidence",
        scratch("in.evid", "1 2 0"),
        ...exports,
      );
      near(mrfJson(build, "run", "table", "--model", model, "--evidence", evidence).log_z, before.log_z, 1e-12, "ln Z");
      assert.match(readFileSync(scratch("out.lp"), "utf8"), /^Minimize\n[^]*\nBinary\n[^]*End\n$/);
    });

    test("a malformed model gets its line number", () => {
      const { status, stderr } = mrf(
        build,
        "run",
        "table",
        "--model",
        scratch("bad.uai", "MARKOV\n2\n2 2\n1\n2 0 7\n4\n1 1 1 1\n"),
      );
      assert.equal(status, 2);
      assert.match(stderr, /bad\.uai: line 5/);
    });
  });
}

test("every table solver gives the same bits natively and in the API", async () => {
  const playground = await load({ threads: 1, ilp: true });
  for (const { name } of playground.catalogue().solvers.filter(({ model }) => model === "graph")) {
    const expected = mrfJson("native", "run", "table", "--preset", "image", "--solver", name);
    const { energy, log_z, marginals, labels } = playground.solve({ problem: "table", preset: "image", solver: name });
    assert.deepEqual([energy, log_z, marginals], [expected.energy, expected.log_z, expected.marginals], name);
    if (name !== "ilp") assert.deepEqual([...labels], expected.labels, name);
  }
});
