import { expect } from "@playwright/test";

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
  await student.click("radio", "States: Bayes");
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
