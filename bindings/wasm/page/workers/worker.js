// Runs the engine for one lane, a request at a time.

import { instantiate } from "./bridge.js";

/** @type {ReturnType<typeof instantiate>} */
let instance;
let isStopped = false;

/** @param {import("./lane.js").Report} report */
const tell = (report) => postMessage(report);

/** The engine cannot wait for a promise, and a worker may block. @param {string} name */
function download(name) {
  const request = new XMLHttpRequest();
  request.open("GET", new URL(`../networks/${name}`, import.meta.url), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return null;
  }
  return request.status === 200 ? new Uint8Array(request.response) : null;
}

/** @type {import("./bridge.js").Host} */
const host = {
  file(name) {
    const bytes = download(name);
    tell({ network: name, isFetched: bytes !== null });
    return bytes;
  },
  interruption: () => (isStopped ? "stop" : null),
};

addEventListener("message", async ({ data }) => {
  isStopped = data === "stop";
  if (isStopped) return;
  try {
    if (data.module) instance = instantiate(data.module, host);
    await (await instance).callYielding("answer", [data.request, data.body], (message) => tell({ message }));
    tell({ failure: null });
  } catch (error) {
    tell({ failure: error instanceof Error ? error.message : String(error) });
  }
});
