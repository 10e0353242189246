import { readFileSync } from "node:fs";

import { expect } from "@playwright/test";

import { ROOT } from "../support/command.mjs";
import { test } from "./student.mjs";

const state = (student, labels) => student.control("option", `State (${labels})`);

test.beforeEach(({ student }) => student.click("tab", "Table"));

test("opens on the two-pixel answers, and lights the entries of a state", async ({ student, page }) => {
  await expect(state(student, "0, 0")).toHaveText(/^E 6, .* 0\.244$/);
  await expect(state(student, "0, 1")).toHaveText(/^E 11, .* 0\.002$/);
  await expect(state(student, "1, 0")).toHaveText(/^E 7, .* 0\.090$/);
  await expect(state(student, "1, 1")).toHaveText(/^E 5, .* 0\.664, MAP$/);
  await expect(student.reading("ln Z")).toHaveText("−4.590746");
  await expect(student.reading("P(y₁ = 1)")).toHaveText("0.754");

  await student.click("option", "State (0, 1)");
  const lit = await page.locator("input.selected").evaluateAll((cells) => cells.map((cell) => cell.ariaLabel));
  expect(lit).toEqual(["E(y₁ = 0)", "E(y₂ = 1)", "E(y₁ = 0, y₂ = 1)"]);
  await student.click("radio", "View: Bayes");
  await expect(state(student, "0, 1")).toHaveText(/^U 3, \+ L 8, → E 11, prior 0\.024, .* → posterior 0\.002$/);
});

test("follows edits as energies, as potentials and of the temperature", async ({ student, page }) => {
  await student.click("textbox", "E(y₁ = 0)");
  await page.keyboard.type("0");
  await expect(student.reading("MAP state")).toHaveText("(0, 0)");
  await page.keyboard.press("Tab");
  await page.keyboard.type("inf");
  await expect(student.reading("P(y₁ = 1)")).toHaveText("0.000");

  await student.click("radio", "Tables: potentials");
  await student.type("ψ(y₁ = 0, y₂ = 1)", "100");
  expect(await student.number("ln Z")).toBeCloseTo(Math.log(Math.exp(-1) + 100 * Math.exp(-3)), 5);
  await student.type("Temperature", "1e6");
  await expect(student.reading("P(y₂ = 1)")).toHaveText("0.500");
  await student.click("slider", "Temperature", 0.01);
  await expect(student.reading("P(y₂ = 1)")).toHaveText("1.000");
});

test("refuses an entry that means nothing, and keeps the table", async ({ student }) => {
  await student.type("E(y₁ = 0)", "five");
  await expect(student.control("alert", "Message")).toContainText('"five" is not an energy');
  await expect(student.control("textbox", "E(y₁ = 0)")).toHaveValue("5");
  await student.type("E(y₁ = 0)", "inf");
  await student.type("E(y₁ = 1)", "inf");
  await expect(student.control("alert", "Message")).toContainText("No state is possible");
  await expect(student.control("textbox", "E(y₁ = 1)")).toHaveValue("2");
});

test("builds the misconception model by hand, reads Z, and undoes", async ({ student }) => {
  await student.click("button", "New");
  await student.click("radio", "Tables: potentials");
  for (const name of "ABCD") {
    if (name !== "A") await student.click("button", "Add variable");
    await student.type("Name", name);
  }
  await student.click("button", "Variable D");
  const edges = { AB: "30\t5\n1\t10", BC: "100\t1\r\n1\t100\r\n", CD: "1\t100\n100\t1", DA: "100\t1\n1\t100" };
  for (const [[from, to], cells] of Object.entries(edges)) {
    await student.click("button", `Variable ${from}`);
    await student.click("button", `Variable ${to}`);
    await student.click("button", "Add edge");
    await student.paste(`ψ(${from} = 0, ${to} = 0)`, cells);
  }
  await expect(student.reading("Z = ∑ exp(−E/T)")).toHaveText("7,201,840");
  await expect(student.reading("MAP state")).toHaveText("(0, 1, 1, 0)");

  await student.click("button", "Variable A");
  await student.type("Labels", "3");
  await expect(student.reading("P(A = 2)")).toBeAttached();
  await student.key("Delete");
  await expect(student.control("img", "Graph")).toHaveText("3 variables, 2 factors");
  await student.key("Control+z");
  await student.click("button", "Undo");
  await expect(student.reading("Z = ∑ exp(−E/T)")).toHaveText("7,201,840");
});

test("observes a variable, answers an independence question, and saves and opens UAI", async ({ student, page }) => {
  await student.choose("Example", "Four-cycle");
  await student.click("radio", "View: Independence");
  await student.choose("B", "d");
  await student.click("button", "Given b");
  await expect(student.reading("From the graph")).toContainText("a – c – d is open");
  await expect(student.reading("From the numbers")).toContainText("No");
  await student.click("button", "Variable c");
  await expect(student.reading("P(c = 1)")).toHaveText("0.000");
  await expect(student.reading("From the graph")).toContainText("Yes");
  await expect(student.reading("From the numbers")).toContainText("Yes");

  const logZ = await student.reading("ln Z").textContent();
  const files = [];
  for (const format of ["Model (.uai)", "Evidence (.evid)"]) {
    const download = page.waitForEvent("download");
    await student.choose("Save", format);
    files.push({
      name: (await download).suggestedFilename(),
      mimeType: "text/plain",
      buffer: readFileSync(await (await download).path()),
    });
  }
  await student.open("model", `${ROOT}/assets/tables/tree.json`);
  await expect(student.reading("ln Z")).not.toHaveText(logZ);
  await student.open("model", files);
  await expect(student.reading("ln Z")).toHaveText(logZ);
});

test("runs solvers beside the exact answer", async ({ student }) => {
  await student.choose("Example", "Three-node chain");
  await student.choose("Solver", "Sum-product BP");
  await student.choose("Schedule", "manual");
  await expect(student.reading("P(x₃ = 1)")).toHaveText("exact 0.835, solver 0.500");
  await student.click("button", "Message x₁ → x₂");
  await student.click("button", "Message x₂ → x₃");
  await expect(student.reading("P(x₃ = 1)")).toHaveText("exact 0.835, solver 0.835");

  await student.choose("Speed", "Full speed");
  await student.choose("Example", "Frustrated cycle");
  await student.choose("Solver", "Integer program");
  await student.click("button", "Step");
  await expect(student.reading("Step")).toHaveText("The relaxation is fractional");
  await student.click("button", "Step");
  await expect(student.reading("Its energy")).toHaveText("exact 3, solver 3");

  await student.choose("Example", "Two pixels");
  await student.choose("Solver", "Graph cut");
  await student.click("button", "Play");
  await expect(student.reading("= energy")).toHaveText("5");
  await student.choose("Example", "Frustrated cycle");
  await expect(student.control("alert", "Message")).toContainText(
    "Switched to the automatic solver, because cut needs submodular",
  );
});

test("sorts and scrolls a million states", async ({ student, page }) => {
  const chain = Array.from({ length: 20 }, (_, i) => ({ scope: [i], energies: [1 + i, 0] }));
  const model = JSON.stringify({ variables: chain.map(() => ({ labels: 2 })), factors: chain });
  await student.open("model", { name: "million.json", mimeType: "application/json", buffer: Buffer.from(model) });
  await expect(student.control("option", `State ${"0".repeat(20)}`)).toBeAttached();
  await student.click("button", "Sort");
  await expect(student.control("option", `State ${"1".repeat(20)}`)).toContainText("MAP");
  const [x, y] = await student.point("button", "Sort", 1, 1);
  await page.mouse.move(x + 5, y + 12);
  await page.mouse.down();
  await page.waitForTimeout(200);
  await page.mouse.move(x + 5, 719, { steps: 3 });
  await expect(student.control("option", `State ${"0".repeat(20)}`)).toHaveText(/^E 210,/);
});
