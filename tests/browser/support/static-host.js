// The plainest of web hosts: a subfolder, no compression, and no headers but a few content types.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";

import { PAGE_FOLDER } from "./programs.js";

const SUBFOLDER = "/games/korok/";
const CONTENT_TYPES = { ".html": "text/html", ".js": "text/javascript" };

/** Returns the page's URL. A file whose name matches `missing` is answered with 404. */
export async function startStaticHost(test, { address = "127.0.0.1", missing } = {}) {
  const host = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://host");
    const name = pathname.slice(SUBFOLDER.length) || "index.html";
    const isServed = pathname.startsWith(SUBFOLDER) && !missing?.test(name);
    const bytes = isServed && (await readFile(path.join(PAGE_FOLDER, name)).catch(() => false));
    const contentType = CONTENT_TYPES[path.extname(name)] ?? "application/octet-stream";
    response.writeHead(bytes ? 200 : 404, { "Content-Type": contentType }).end(bytes || "");
  });
  await new Promise((resolve) => host.listen(0, address, resolve));
  test.after(() => host.close().closeAllConnections());
  return `http://${address}:${host.address().port}${SUBFOLDER}`;
}
