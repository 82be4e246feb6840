// The instance that answers for boards and games, on the caller's own thread.

import { instantiate } from "./bridge.js";

/** @type {Awaited<ReturnType<typeof instantiate>>} */
let instance;

/** @param {WebAssembly.Module} module */
export async function start(module) {
  instance = await instantiate(module, { file: () => null, interruption: () => null });
}

/**
 * @param {string | object} request A `Request` of src/package/rules.rs.
 * @returns {any}
 */
export function ask(request) {
  let reply = "";
  // JSON would leave out an argument that is missing, and the error would not be about its type.
  const text = JSON.stringify(request, (_, value) => value ?? null);
  instance.call("rules", [text], (message) => (reply = message));
  const { value, error, typeError } = JSON.parse(reply);
  if (typeError) throw new TypeError(typeError);
  if (error) throw new Error(error);
  return value;
}
