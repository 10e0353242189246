// Writes the TypeScript type of a recipe from the catalogue's option tables.
// node web/api/write-types.mjs FOLDER, where the folder holds the built API.
import { writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

/**
 * @typedef {{key: string, kind: string, help: string, default: unknown, choices?: string[]}} Option
 * @typedef {{name: string, model: string, summary: string, options: Option[]}} Solver
 * @typedef {Solver & {inputs: {key: string, help: string}[], presets: {name: string}[]}} Problem
 */

const folder = resolve(process.argv[2]);
const { default: load } = await import(pathToFileURL(`${folder}/core-threads.mjs`).href);
/** @type {{problems: Problem[], solvers: Solver[]}} */
const { problems, solvers } = JSON.parse((await load({ workers: 0 })).catalogue());

/** @param {string[]} words */
const union = (words) => words.map((word) => (/^\d+$/.test(word) ? word : JSON.stringify(word))).join(" | ");

/** @param {{name: string, model: string}} entry */
const typeName = ({ name, model }) =>
  `${model}-${name}-options`.replace(/(?:^|-)(\w)/g, (_, letter) => letter.toUpperCase());

/** @param {Option} option */
function field(option) {
  const type = option.choices ? union(option.choices) : ({ flag: "boolean", text: "string" }[option.kind] ?? "number");
  return `  /** ${option.help} Default: ${option.default}. */\n  "${option.key}"?: ${type};\n`;
}

/** @param {Problem} problem */
function recipes(problem) {
  const inputs = problem.inputs
    .map(({ key, help }) => `\n    /** ${help} */\n    "${key}"?: Uint8Array | string;`)
    .join("");
  const choices = solvers
    .filter((solver) => solver.model === problem.model)
    .map(({ name, model }) => {
      const options = `${typeName(problem)} & ${typeName({ name, model })}`;
      return `\n  | { solver${name === "auto" ? "?" : ""}: "${name}"; options?: ${options} }`;
    });
  return `({
  problem: "${problem.name}";
  preset?: ${union(problem.presets.map(({ name }) => name))};
  seed?: number;
  inputs?: {${inputs}\n  };
} & (${choices.join("")}\n))`;
}

const interfaces = [...problems, ...solvers].map(
  (entry) => `/** ${entry.summary} */\nexport interface ${typeName(entry)} {\n${entry.options.map(field).join("")}}\n`,
);
await writeFile(
  `${folder}/recipe.d.mts`,
  `// Generated from the option tables.

${interfaces.join("\n")}
export type Recipe = ${problems.map(recipes).join(" | ")};

interface Entry {
  name: string;
  title: string;
  summary: string;
  model: string;
  options: { key: string; kind: string; help: string; default: boolean | number | string; choices?: string[] }[];
}

export interface Catalogue {
  problems: (Entry & { inputs: { key: string; help: string; required: boolean }[]; presets: { name: string; title: string }[] })[];
  solvers: Entry[];
}
`,
);
