// Serves a folder on this computer alone, with the headers that let a page use threads.
// node web/serve.mjs FOLDER [PORT]; port 0 is any free one.
import { readdir, readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * @param {string} folder
 * @param {{port?: number, isolated?: boolean}} options
 * @returns {Promise<{url: string, close: () => void}>}
 */
export function serve(folder, { port = 0, isolated = true } = {}) {
  const server = createServer(async (request, response) => {
    const name = (request.url ?? "/").split("?")[0].slice(1) || "index.html";
    try {
      // Only names that the folder lists, so no path can lead out of it.
      if (!(await readdir(folder)).includes(name)) throw new Error("not listed");
      const body = await readFile(join(folder, name));
      response.writeHead(200, {
        "Content-Type": TYPES[extname(name)] ?? "application/octet-stream",
        "Cache-Control": "no-cache",
        ...(isolated && {
          "Cross-Origin-Opener-Policy": "same-origin",
          "Cross-Origin-Embedder-Policy": "require-corp",
        }),
      });
      response.end(body);
    } catch {
      response.writeHead(404).end("Not found");
    }
  });
  return new Promise((resolve, reject) => {
    server.once("error", reject).listen(port, "127.0.0.1", () => {
      const address = /** @type {import("node:net").AddressInfo} */ (server.address());
      resolve({ url: `http://127.0.0.1:${address.port}/`, close: () => server.close().closeAllConnections() });
    });
  });
}

if (import.meta.main) {
  const [folder, port] = process.argv.slice(2);
  const { url } = await (port
    ? serve(folder, { port: Number(port) })
    : serve(folder, { port: 8080 }).catch(() => serve(folder)));
  console.log(`MRF Playground is at ${url}`);
}
