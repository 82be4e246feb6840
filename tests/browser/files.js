// A plain file server, which knows a few media types and sends no other header.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const SUB_PATH = "/some/where/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/**
 * Serves a folder under a sub-path. `sent` lists each path that it has found with its contents, and `overrides`
 * may give a path other contents, or `null` for none.
 */
export async function serveFiles(folder) {
  const [sent, overrides] = [[], new Map()];
  const read = (path) =>
    overrides.has(path) ? overrides.get(path) : readFile(join(folder, path)).catch(() => null);
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://host");
    const path = pathname.slice(SUB_PATH.length) || "index.html";
    const contents = pathname.startsWith(SUB_PATH) ? await read(path) : null;
    if (contents === null) return response.writeHead(404).end();
    sent.push({ path, contents });
    response
      .writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" })
      .end(contents);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
  return { address, sent, overrides, close: () => (server.close(), server.closeAllConnections()) };
}
