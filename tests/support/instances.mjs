// The benchmark instances, built from the public data in the folder that MRF_DATA names.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { PNG } from "pngjs";

export const DATA = process.env.MRF_DATA;

// Bounds and energies are the best that long runs of TRW-S in the Middlebury MRF library have reached.
export const INSTANCES = {
  tsukuba: { labels: 16, options: { prior: "linear", weight: 20, truncate: 2 }, bound: 1077672.5, best: 1077676 },
  venus: { labels: 20, options: { prior: "quadratic", weight: 10, truncate: 7 }, bound: 2135951.4, best: 2136032 },
  teddy: { labels: 60, options: { prior: "potts", weight: 20 }, bound: 3073336.8, best: 3075130 },
  penguin: {
    labels: 256,
    options: { prior: "quadratic", weight: 25, truncate: 200 },
    bound: 15343637.0,
    best: 15349379,
  },
  house: { labels: 256, options: { prior: "quadratic", weight: 5 }, bound: 37579792.9, best: 37581248 },
};

const readPng = (...path) => PNG.sync.read(readFileSync(join(DATA, ...path)));

/** A .npy file of a typed array. */
export function npy(shape, values) {
  const type = { Uint16Array: "<u2", Int32Array: "<i4", Float32Array: "<f4", Float64Array: "<f8" }[
    values.constructor.name
  ];
  const header = `{'descr': '${type}', 'fortran_order': False, 'shape': (${shape.join(", ")},), }`.padEnd(117) + "\n";
  return Buffer.concat([Buffer.from("\x93NUMPY\x01\0v\0" + header, "latin1"), Buffer.from(values.buffer)]);
}

export function volume(height, width, labels, cost, Type = Uint16Array) {
  const costs = new Type(height * width * labels);
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++) for (let label = 0; label < labels; label++) costs[i++] = cost(x, y, label);
  }
  return npy([height, width, labels], costs);
}

export function stereoCosts(name, labels) {
  const [left, right] = ["left.png", "right.png"].map((file) => readPng("stereo", name, file));
  return volume(left.height, left.width, labels, (x, y, disparity) => {
    const [a, b] = [4 * (y * left.width + x), 4 * (y * left.width + Math.max(x - disparity, 0))];
    const difference = (channel) => Math.abs(left.data[a + channel] - right.data[b + channel]);
    return Math.min(difference(0) + difference(1) + difference(2), 60);
  });
}

/** The instance's unary costs, as a .npy file. */
export function costs(name) {
  if (INSTANCES[name].labels < 256) return stereoCosts(name, INSTANCES[name].labels);
  const [input, mask] = ["input.png", "mask.png"].map((file) => readPng("denoise", name, file));
  return volume(input.height, input.width, 256, (x, y, label) => {
    const at = 4 * (y * input.width + x);
    return mask.data[at] === 0 ? 0 : (label - input.data[at]) ** 2;
  });
}

/** The UAI models, with the flags that open them and their published answers. */
export function uaiModels() {
  const rows = readFileSync(join(DATA, "uai/answers.csv"), "utf8").trim().split("\n").slice(1);
  return rows.map((row) => {
    const [name, , , log10Z, log10Map] = row.split(",");
    const model = join(DATA, "uai", `${name}.uai`);
    const evidence = existsSync(`${model}.evid`) ? [`${model}.evid`] : [];
    let marginals;
    if (existsSync(`${model}.MAR`)) {
      // After the heading and the number of variables, each variable has its number of labels and then their probabilities.
      const numbers = readFileSync(`${model}.MAR`, "utf8").trim().split(/\s+/).slice(2).map(Number);
      for (marginals = []; numbers.length > 0;) marginals.push(...numbers.splice(0, numbers.shift()));
    }
    const flags = ["--model", model, ...evidence.flatMap((path) => ["--evidence", path])];
    return { name, files: [model, ...evidence], flags, log10Z: Number(log10Z), log10Map: Number(log10Map), marginals };
  });
}
