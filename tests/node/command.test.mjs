import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { describe, test } from "node:test";

import { COMMANDS, flags, mrf, mrfJson, scratch } from "../support/command.mjs";
import { costs, DATA, INSTANCES, volume } from "../support/instances.mjs";

const near = (actual, expected, tolerance) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);

for (const build of Object.keys(COMMANDS)) {
  describe(`the ${build} command`, () => {
    test("gives the two-pixel answers", () => {
      const result = mrfJson(build, "run", "table", "--preset", "two-pixels");
      assert.equal(result.energy, 5);
      assert.deepEqual(result.labels, [1, 1]);
      near(result.log_z, -4.590746, 1e-6);
      near(result.marginals[1][1], 0.002 + 0.664, 1e-3);
    });

    test("runs every problem with no options", () => {
      for (const { name } of mrfJson(build, "list").problems) {
        const result = mrfJson(build, "run", name);
        assert.ok(
          Number.isFinite(result.energy) && result.seconds >= 0 && result.stop && "lower_bound" in result,
          name,
        );
      }
    });

    test("scores what it wrote, and replays what it saved", () => {
      const [saved, trace] = [scratch("saved.json"), scratch("trace.csv")];
      const problem = ["stereo", "--preset", "dots", "--prior", "potts"];
      const options = flags({
        solver: "anneal",
        iterations: 7,
        seed: 5,
        out: scratch("labels.npy"),
        save: saved,
        trace,
      });
      const { energy } = mrfJson(build, "run", ...problem, ...options);
      for (const name of ["labels.png", "labels.csv"]) {
        assert.equal(mrfJson(build, "run", "--open", saved, "--out", scratch(name)).energy, energy);
      }
      const files = ["labels.npy", "labels.png", "labels.csv"].map((name) => scratch(name));
      const { answers } = mrfJson(build, "score", ...problem, "--answer", ...files);
      assert.deepEqual(
        answers.map((answer) => answer.energy),
        [energy, energy, energy],
      );
      const rows = readFileSync(trace, "utf8").trim().split("\n");
      assert.equal(rows.length, 9);
      assert.ok(rows.at(-1).startsWith(`7,${energy},`));
    });

    test("stops at the energy asked for", () => {
      const result = mrfJson(build, "run", "stereo", ...flags({ solver: "anneal", "stop-energy": 1e6 }));
      assert.equal(result.stop, "stop-energy");
      assert.ok(result.energy <= 1e6 && result.iterations < 2000);
    });

    test("names the cause of bad input on one line, with status 2", () => {
      const cases = [
        [["run", "sterio", "--left", "a"], /no problem "sterio"/],
        [["run", "stereo", "--left", "missing.png"], /cannot read missing\.png/],
        [["run", "restore", "--image", scratch("notes.png", "hello")], /notes\.png: it is not a PNG/],
        [["run", "stereo", "--labels", "0"], /labels must be at least 1/],
        [["run", "stereo", "--solver", "anneal", "--damping", "0.5"], /anneal has an option "damping"/],
        [["run", "stereo", "--wieght", "2"], /--wieght/],
        [["run", "grid", "--out", scratch("labels.txt")], /\.npy, \.png or \.csv/],
        [
          [
            "run",
            "grid",
            "--unary",
            scratch(
              "nan.npy",
              volume(2, 2, 2, () => NaN, Float32Array),
            ),
          ],
          /nan/,
        ],
      ];
      for (const [words, cause] of cases) {
        const { status, stdout, stderr } = mrf(build, ...words);
        assert.deepEqual([status, stdout], [2, ""], words.join(" "));
        assert.match(stderr, /^mrf: .*\n$/);
        assert.match(stderr, cause);
      }
      assert.ok(!existsSync(scratch("labels.txt")));
    });
  });
}

test("native and WebAssembly give identical labels, at any number of threads", () => {
  const cost = (x, y, label) => 9 * Math.sin(x * x + 7 * y + 3 * label * y) + Math.abs(label - x / 30);
  const real = ["grid", "--unary", scratch("real.npy", volume(70, 150, 6, cost, Float64Array)), "--weight", "1.7"];
  const gridSolvers = mrfJson("native", "list").solvers.filter(({ model, name }) => model === "grid" && name !== "cut");
  const runs = [
    ...gridSolvers.map(({ name }) => [...real, "--solver", name, "--neighbours", "8", "--prior", "linear"]),
    ...gridSolvers.map(({ name }) => ["stereo", "--labels", "12", "--solver", name]),
    [...real, ...flags({ solver: "bp", start: "random", damping: 0.3, schedule: "synchronous", prior: "quadratic" })],
    ["stereo", "--labels", "2", "--solver", "cut"],
    ["restore", ...flags({ data: "squared", prior: "quadratic", "fit-megabytes": 20 })],
    ["restore", ...flags({ solver: "bp", prior: "quadratic", "fit-megabytes": 20 })],
  ];
  for (const words of runs) {
    const [first, second] = [
      ["native", 1],
      ["wasm", 3],
    ].map(([build, threads]) => {
      const out = scratch(`${build}.npy`);
      const { energy, lower_bound } = mrfJson(
        build,
        "run",
        ...words,
        ...flags({ iterations: 4, seed: 9, threads, out }),
      );
      return { energy, lower_bound, labels: readFileSync(out).toString("base64") };
    });
    assert.ok(JSON.stringify(first) === JSON.stringify(second), words.join(" "));
  }
});

test("a solver that does not fit is refused, with the reason and another", () => {
  const { status, stderr } = mrf(
    "native",
    "run",
    "stereo",
    ...flags({ solver: "expansion", prior: "quadratic", truncate: 7 }),
  );
  assert.equal(status, 2);
  assert.match(stderr, /needs a metric.*use swap/);
});

test("a grid's marginals are printed, or written as an array", () => {
  const file = scratch("marginals.npy");
  const { marginals } = mrfJson(
    "wasm",
    "run",
    "stereo",
    ...flags({ preset: "dots", solver: "sum-product", marginals: file }),
  );
  const written = readFileSync(file);
  assert.deepEqual(marginals.flat(), [
    ...new Float32Array(written.buffer.slice(written.byteOffset + 128, written.byteOffset + written.length)),
  ]);
  near(
    marginals[100].reduce((a, b) => a + b),
    1,
    1e-6,
  );
});

test("left to run, auto reaches the best known energies", { skip: !DATA && "MRF_DATA is not set" }, () => {
  for (const [name, { options, best }] of Object.entries(INSTANCES)) {
    const { energy, lower_bound, stop } = mrfJson(
      "native",
      "run",
      "grid",
      ...flags({ unary: scratch("costs.npy", costs(name)), ...options }),
    );
    assert.ok(energy <= 1.0002 * best && lower_bound <= best && stop !== "iterations", `${name}: ${energy}, ${stop}`);
  }
});

test(
  "on tsukuba, default BP and annealing end within 3% of the bound",
  { skip: !DATA && "MRF_DATA is not set" },
  () => {
    const { options, bound } = INSTANCES.tsukuba;
    const unary = scratch("tsukuba.npy", costs("tsukuba"));
    for (const [solver, iterations] of [
      ["bp", 30],
      ["anneal", 2000],
    ]) {
      const { energy } = mrfJson("native", "run", "grid", ...flags({ unary, ...options, solver, iterations }));
      assert.ok(energy >= bound && energy <= 1.03 * bound, `${solver}: ${energy}`);
    }
  },
);
