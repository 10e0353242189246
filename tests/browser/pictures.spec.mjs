import { readFileSync } from "node:fs";

import { expect } from "@playwright/test";
import { PNG } from "pngjs";

import { mrfJson, ROOT } from "../support/command.mjs";
import { DATA } from "../support/instances.mjs";
import { test } from "./student.mjs";

const asset = (name) => `${ROOT}/assets/${name}`;
// Both are real pairs.
const PAIR = ["left", "right"].map((side) =>
  DATA ? `${DATA}/stereo/tsukuba/${side}.png` : asset(`motorcycle-${side}.png`),
);

/** What the canvas shows of a view. */
async function pixelsOf(student, view) {
  return (await student.page.screenshot({ clip: await student.control("img", view).boundingBox() })).toString("base64");
}

/** Sends a file as a drop or a paste would. Browsers let no test use the desktop's own. */
async function deliver(page, type, name, mimeType, bytes) {
  await page.evaluate(
    async ([type, name, mimeType, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name, { type: mimeType }));
      const event =
        type === "drop"
          ? new DragEvent(type, { dataTransfer: transfer })
          : new ClipboardEvent(type, { clipboardData: transfer });
      dispatchEvent(event);
    },
    [type, name, mimeType, bytes.toString("base64")],
  );
}

test("uploads a stereo pair, then steps, rewinds and plays to the command's answer", async ({ student }) => {
  await student.open("left", PAIR[0]);
  await expect(student.control("alert", "Message")).toHaveText("Stereo also needs the right picture.");
  await student.open("right", PAIR[1]);
  await expect(student.control("alert", "Message")).toBeHidden();
  await student.type("Iterations", "3");
  await expect(student.reading("Estimate caption")).toHaveText("the evidence alone");
  const evidence = await pixelsOf(student, "Estimate");

  await student.click("button", "Step");
  await student.key("ArrowRight");
  await student.key("ArrowRight");
  await student.key("ArrowLeft");
  await expect(student.reading("Position")).toContainText("message 3 of");
  await student.click("button", "Sweep");
  await student.key("s");
  await expect(student.reading("Estimate caption")).toContainText("streaks");
  expect(await pixelsOf(student, "Estimate")).not.toBe(evidence);
  await student.click("button", "Iteration");
  await expect(student.reading("Estimate caption")).toContainText("repair");
  await student.click("button", "Back");
  await expect(student.reading("Position")).toContainText("Iteration 1 · sweep: left");

  await student.choose("Speed", "Full speed");
  await student.click("button", "Play");
  await expect(student.reading("Position")).toHaveText("Finished after 3 iterations");
  const expected = mrfJson(
    "native",
    "run",
    "stereo",
    "--left",
    PAIR[0],
    "--right",
    PAIR[1],
    "--solver",
    "bp",
    "--iterations",
    "3",
  );
  expect([await student.number("likelihood"), await student.number("prior")]).toEqual([
    expected.likelihood,
    expected.prior,
  ]);
  await student.key("r");
  expect(await pixelsOf(student, "Estimate")).toBe(evidence);
});

test("writes out a message's arithmetic at a chosen pixel, and zooms every view together", async ({
  student,
  page,
}) => {
  await student.choose("Example", "Random dots (tiny)");
  await student.key("i");
  await student.click("img", "Estimate");
  await student.click("button", "Go to this pixel's step");
  await expect(student.reading("Step")).toHaveText(/Message \(1[56], 1[12]\)/);
  const row = async (name) => (await student.reading(name).textContent()).split("; ").map(Number);
  const terms = await Promise.all(["unary", "+ from right", "+ from above", "+ from below"].map(row));
  const h = await row("= h");
  expect(h).toEqual(h.map((_, label) => terms.reduce((sum, term) => sum + term[label], 0)));
  const message = h.map((_, b) => Math.min(...h.map((cost, a) => cost + 20 * Math.abs(a - b))) - Math.min(...h));
  expect(await row("new message")).toEqual(message);
  expect(await row("= belief")).toHaveLength(6);

  const before = await pixelsOf(student, "Left picture L");
  await page.mouse.move(...(await student.point("img", "Estimate")));
  await page.mouse.wheel(0, -300);
  await expect(student.control("button", "Show the whole picture")).toBeAttached();
  expect(await pixelsOf(student, "Left picture L")).not.toBe(before);
});

test("a slider solves again at once, and each lab keeps its work", async ({ student }) => {
  await student.key("i");
  const energy = await student.number("Energy");
  await student.click("slider", "Prior α", 0.3);
  const weight = await student.control("textbox", "Prior α").inputValue();
  await expect(student.reading("Formula")).toContainText(`+ ${weight} ∑ |xᵢ − xⱼ|`);
  await expect(student.reading("Position")).toContainText("Iteration 2");
  const lower = await student.number("Energy");
  expect(lower).toBeLessThan(energy);
  await student.click("tab", "Table");
  await student.click("tab", "Stereo");
  expect(await student.number("Energy")).toBe(lower);
});

test("anneals a noisy picture, explains a proposal and pauses", async ({ student, page }) => {
  await student.click("tab", "Restore");
  await student.choose("Solver", "Simulated annealing");
  for (const line of ["proposal", "= ΔE", "T", "probability", "random draw"])
    await expect(student.reading(line)).toHaveText(/\d/);
  const accepted = (await student.number("random draw")) < (await student.number("probability"));
  await expect(student.reading("verdict")).toContainText(accepted ? "accept" : "reject");

  await student.type("Iterations", "1000000");
  await student.choose("Speed", "Full speed");
  await page.keyboard.press("Space");
  await expect(student.reading("Position")).toHaveText(/Iteration \d\d/);
  await student.click("button", "Pause");
  const position = await student.reading("Position").textContent();
  await page.waitForTimeout(200);
  await expect(student.reading("Position")).toHaveText(position);

  await student.key("r");
  await student.type("Iterations", "500");
  await student.click("button", "Play");
  expect(parseFloat(await student.reading("PSNR").textContent())).toBeGreaterThan(25);
});

test("takes dropped and pasted pictures, scales a large one, and survives a bad one", async ({ student, page }) => {
  await student.click("tab", "Restore");
  await deliver(page, "paste", "image.png", "image/png", readFileSync(asset("dots-left.png")));
  await expect(student.control("img", "Estimate")).toContainText("32×24");
  await student.key("i");
  const energy = await student.number("Energy");

  await deliver(page, "drop", "<b>notes.png", "image/png", Buffer.from("not a picture"));
  await expect(student.control("alert", "Message")).toContainText("Cannot read <b>notes.png: it is not a PNG");
  await expect(student.reading("Position")).toContainText("Iteration 2");
  expect(await student.number("Energy")).toBe(energy);

  await deliver(page, "drop", "large.png", "image/png", PNG.sync.write(new PNG({ width: 1600, height: 1200 })));
  await expect(student.reading("Notes")).toContainText("Scaled from 1600×1200");
});

test("draws again after the WebGL context is lost", async ({ student, page }) => {
  const before = await pixelsOf(student, "Estimate");
  await page.evaluate(async () => {
    const canvas = document.querySelector("canvas");
    const extension = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    const once = (type) =>
      new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve), { once: true }));
    extension.loseContext();
    await once("webglcontextlost");
    extension.restoreContext();
    await once("webglcontextrestored");
  });
  await student.rest();
  expect(await pixelsOf(student, "Estimate")).toBe(before);
});

test("every solver that fits steps, explains and rewinds; the others say why not", async ({ student }) => {
  await student.choose("Example", "Random dots (tiny)");
  await student.click("button", "Solver");
  await expect(student.control("option", "Graph cut")).toHaveAccessibleDescription(/needs two labels.*use expansion/);
  await expect(student.control("option", "Graph cut")).toBeDisabled();
  await student.key("Escape");
  await student.type("Disparities", "2");
  for (const { title } of mrfJson("native", "list").solvers.filter(({ model }) => model === "grid")) {
    await student.choose("Solver", title);
    const [step, energy] = [await student.reading("Step").textContent(), await student.number("Energy")];
    await student.key("i");
    expect(await student.number("Energy"), title).not.toBe(energy);
    await student.key("ArrowLeft");
    await expect(student.reading("Step")).toHaveText(step);
    expect(await student.number("Energy"), title).toBe(energy);
  }
});

test("shows the bound and its gap, a move's pixels, and marginals", async ({ student }) => {
  await student.choose("Example", "Random dots (tiny)");
  await student.choose("Solver", "TRW-S");
  await student.key("i");
  const [energy, bound] = [await student.number("Energy"), await student.number("bound")];
  expect(parseFloat(await student.reading("gap").textContent())).toBeCloseTo((100 * (energy - bound)) / bound, -0.5);
  await student.choose("Solver", "Expansion moves");
  await student.key("ArrowRight");
  await expect(student.control("img", "Changed")).toBeAttached();
  await student.choose("Solver", "Sum-product BP");
  await expect(student.control("img", "Uncertainty")).toBeAttached();
  await expect(student.control("slider", "Temperature")).toBeAttached();
});
