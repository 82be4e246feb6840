// Carries the page's calls to Web Workers. In the static site it replaces the file that calls a server.

import { today } from "./dom.js";
import { IS_EMBEDDED } from "./embedding.js";
import { announce } from "./notices.js";
import { Lane } from "./workers/lane.js";
import { currentModule, isForWholeModule, loadWholeModule, waitFor } from "./workers/modules.js";
import { fetchTheRest, keepForOffline } from "./workers/background.js";

/** These may take long, and must not hold up the board. */
const FILE_PATHS = ["define", "fit", "pgn/read"];
const SEARCH_PATHS = ["search", "evaluations", "review"];
const REFUSED = 400;

/** @type {Map<string, Lane>} */
const lanes = new Map();
/** @type {Set<string>} */
const missed = new Set();

/** @type {(name: string, isFetched: boolean) => void} */
function noteNetwork(name, isFetched) {
  if (isFetched) return keepForOffline(name);
  if (missed.has(name)) return;
  missed.add(name);
  announce("The network for this game could not be downloaded. Circlet plays without it, and is weaker.");
}

/** Each named engine has a worker to itself, and so keeps its hash table. @type {(path: string, body?: object) => Lane} */
function laneFor(path, body) {
  const engine = body && "engine" in body ? body.engine : "";
  const name = SEARCH_PATHS.includes(path)
    ? `${path} ${engine}`
    : FILE_PATHS.includes(path)
      ? "files"
      : "board";
  const lane = lanes.get(name) ?? new Lane(noteNetwork);
  lanes.set(name, lane);
  return lane;
}

/** @type {(path: string, call: Call, listener: (message: string) => void) => Promise<void>} */
async function run(path, { body, definition, assumed, fallback, signal }, listener) {
  const request = JSON.stringify({
    path,
    definition: definition?.toWellFormed(),
    assumed,
    fallback,
    today: today(),
  });
  const bytes =
    body instanceof Blob ? new Uint8Array(await body.arrayBuffer()) : JSON.stringify(body ?? null);
  /** @param {WebAssembly.Module} module */
  const runIn = (module) => laneFor(path, body).run({ module, request, body: bytes }, listener, signal);
  try {
    await runIn(await waitFor(currentModule()));
  } catch (error) {
    if (!isForWholeModule(error)) throw error;
    await runIn(await waitFor(loadWholeModule()));
  }
  // Those who only pass an embedded board are spared the download.
  if (!IS_EMBEDDED || path === "search") fetchTheRest();
}

/** @type {Transport} */
export const transport = {
  isStatic: true,

  send: (path, call) =>
    new Promise((resolve, reject) => {
      const { readable, writable } = new TextEncoderStream();
      const writer = writable.getWriter();
      const ending = SEARCH_PATHS.includes(path) ? "\n" : "";
      const response = new Response(readable);
      /** The first message decides the status. @param {string} message */
      const listener = (message) => {
        const text = message.slice(1);
        if (message.startsWith("-")) return resolve(new Response(text, { status: REFUSED }));
        resolve(response);
        // This fails only if the reader has left.
        writer.write(text + ending).catch(() => {});
      };
      run(path, call, listener)
        .then(
          () => (resolve(response), writer.close()),
          (error) => (reject(error), writer.abort(error)),
        )
        .catch(() => {});
      call.signal?.addEventListener("abort", () => reject(call.signal?.reason));
    }),

  knock: async () => true,
};
