// The package in a browser.

import { compile, spawner } from "./browser-spawn.js";
import { Engine as Owner } from "./engine.js";
import { start } from "./rules.js";

export * from "./board.js";
export * from "./games.js";

const module = await compile();
await start(module);

/** The engine, which speaks UCI from a worker of its own. */
export class Engine extends Owner {
  constructor() {
    super(spawner(module));
  }
}
