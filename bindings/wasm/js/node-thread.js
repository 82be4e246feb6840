// The engine's worker in Node.js.

import { readFileSync, statSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { speaker } from "./speaker.js";

/** @param {string} path */
function readFile(path) {
  try {
    return statSync(path).isFile() ? readFileSync(path) : null;
  } catch {
    return null;
  }
}

const hear = await speaker(workerData, {
  post: (notice) => parentPort?.postMessage(notice),
  readNetwork: (name) => readFileSync(new URL(`../dist/networks/${name}`, import.meta.url)),
  readFile,
});
parentPort?.on("message", hear);
