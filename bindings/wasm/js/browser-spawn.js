// Loading the module and starting the engine's worker, in a browser.

/** @import { Spawn } from "./engine.js" */

export async function compile() {
  const response = await fetch(new URL("../dist/circlet.wasm", import.meta.url));
  if (!response.ok) throw new Error(`cannot load ${response.url}: status ${response.status}`);
  // Streaming would depend on the server knowing the file's type.
  return WebAssembly.compile(await response.arrayBuffer());
}

/**
 * @param {WebAssembly.Module} module
 * @returns {Spawn}
 */
export const spawner = (module) => (hear, fail) => {
  const worker = new Worker(new URL("./browser-thread.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = (event) => {
    event.preventDefault();
    fail(new Error(event.message ?? "the engine's worker cannot be loaded"));
  };
  worker.postMessage(module);
  return worker;
};
