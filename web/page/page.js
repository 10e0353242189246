// Loads the module that this browser can run, and draws frames for as long as it asks for them.
import { acceptFiles, saveFile } from "./files.js";
import { forwardInput } from "./input.js";
import { Mirror } from "./mirror.js";
import { polled, solveInWorker } from "./programs.mjs";

const root = /** @type {HTMLElement} */ (document.querySelector("#page"));
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("#canvas"));
const message = /** @type {HTMLElement} */ (document.querySelector("#message"));

async function start() {
  if (!document.createElement("canvas").getContext("webgl2")) throw new Error("this browser has no WebGL2");
  const { default: load } = await (crossOriginIsolated ? import("./page-threads.mjs") : import("./page-single.mjs"));
  const { Page } = await load({
    workers: Math.min(navigator.hardwareConcurrency, 8),
    solveProgram: polled(solveInWorker),
  });
  root.dataset.build = crossOriginIsolated ? "threads" : "single";

  let isAwake = false;
  let hasContext = true;
  function wake() {
    if (!isAwake) requestAnimationFrame(frame);
    isAwake = true;
    root.ariaBusy = "true";
  }

  /** @param {number} milliseconds */
  function frame(milliseconds) {
    const { width, height } = root.getBoundingClientRect();
    const [wide, high] = [width, height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== wide || canvas.height !== high) {
      Object.assign(canvas, { width: wide, height: high });
      page.invalidate();
    }
    isAwake = hasContext && wide > 0 && high > 0 && page.frame(milliseconds / 1000, width, height, wide, high);
    if (isAwake) requestAnimationFrame(frame);
    else root.ariaBusy = "false";
  }

  const mirror = new Mirror(/** @type {HTMLElement} */ (document.querySelector("#controls")), (id, kind, text) => {
    page.useControl(id, kind, text);
    wake();
  });
  /** @type {import("./page-threads.mjs").Page} */
  const page = new Page(
    {
      pickFiles: (key, picturesOnly) => pickFiles(key, picturesOnly),
      saveFile,
      show(controls, cursor, dark) {
        mirror.update(controls);
        canvas.style.cursor = cursor;
        document.documentElement.style.colorScheme = dark ? "dark" : "light";
      },
    },
    matchMedia("(prefers-color-scheme: dark)").matches,
  );
  const pickFiles = acceptFiles(page, wake);
  forwardInput(root, page, wake);

  addEventListener("resize", wake);
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault(); // asks for it back
    hasContext = false;
  });
  canvas.addEventListener("webglcontextrestored", () => {
    hasContext = true;
    page.restoreGraphics();
    wake();
  });
  message.hidden = true;
  wake();
}

start().catch((error) => {
  message.textContent = `MRF Playground needs a browser with WebGL2 and WebAssembly SIMD, and could not start: ${error.message}.`;
});
