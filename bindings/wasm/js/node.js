// The package in Node.js.

import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import { Engine as Owner } from "./engine.js";
import { start } from "./rules.js";

export * from "./board.js";
export * from "./games.js";

const module = await WebAssembly.compile(await readFile(new URL("../dist/circlet.wasm", import.meta.url)));
await start(module);

/** The engine, which speaks UCI from a worker of its own. It keeps the process alive until it ends. */
export class Engine extends Owner {
  constructor() {
    super((hear, fail) =>
      // A worker would inherit flags such as --input-type, which it refuses.
      new Worker(new URL("./node-thread.js", import.meta.url), { workerData: module, execArgv: [] })
        .on("message", hear)
        .on("error", fail),
    );
  }
}
