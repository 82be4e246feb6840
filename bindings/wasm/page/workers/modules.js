// The engine comes as two modules. The small one plays the main games, so that the first starts soon.
// The whole one plays every game and is faster, and takes over as soon as it is there.

import { part } from "../dom.js";

const [SMALL, WHOLE] = ["small.wasm", "whole.wasm"];
/** What bindings/wasm/src/page.rs throws. */
const NEEDS_WHOLE = "this game needs the whole module";

/** @type {Map<string, Promise<WebAssembly.Module>>} */
const loads = new Map();
/** A service worker has both at hand. */
let current = navigator.serviceWorker?.controller ? WHOLE : SMALL;
let waiting = 0;

/** It is not compiled as it streams in, since that needs a media type which not every host sends. @param {string} name */
async function download(name) {
  try {
    const response = await fetch(new URL(name, import.meta.url));
    if (!response.ok) throw new Error(`the site answered ${response.status}`);
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (cause) {
    loads.delete(name);
    throw new Error(`the engine could not be loaded: ${cause instanceof Error ? cause.message : cause}`, {
      cause,
    });
  }
}

/** @param {string} name */
function load(name) {
  const module = loads.get(name) ?? download(name);
  loads.set(name, module);
  return module;
}

export const currentModule = () => load(current);

export async function loadWholeModule() {
  const module = await load(WHOLE);
  current = WHOLE;
  return module;
}

/** Tells the user what the page is waiting for. @param {Promise<WebAssembly.Module>} module */
export async function waitFor(module) {
  part("loading").hidden = ++waiting === 0;
  return module.finally(() => (part("loading").hidden = --waiting === 0));
}

/** @param {unknown} error */
export const isForWholeModule = (error) => error instanceof Error && error.message === NEEDS_WHOLE;
