// The engine's worker in a browser. Its first message is the compiled module.

import { speaker } from "./speaker.js";

/** @param {string} name */
function readNetwork(name) {
  const request = new XMLHttpRequest();
  request.open("GET", new URL(`../dist/networks/${name}`, import.meta.url), false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`status ${request.status}`);
  return new Uint8Array(request.response);
}

onmessage = ({ data: module }) => {
  const ready = speaker(module, { post: (notice) => postMessage(notice), readNetwork, readFile: () => null });
  // Only an error that is reported reaches the worker's owner.
  onmessage = ({ data }) => ready.then((hear) => hear(data)).catch(reportError);
};
