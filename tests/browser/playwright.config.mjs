import { defineConfig } from "@playwright/test";

import { launchOptions } from "../support/chromium.mjs";

export default defineConfig({
  outputDir: "../../build/browser-results",
  reporter: "list",
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 30_000 },
  use: { launchOptions, viewport: { width: 1280, height: 720 } },
  // The page picks its build from the headers that it is served with.
  projects: [{ name: "threads" }, { name: "single" }],
});
