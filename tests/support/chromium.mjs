import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

// The chromium on PATH, or else Playwright's own.
export const launchOptions = {
  executablePath: process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find((path) => existsSync(path)),
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
};
