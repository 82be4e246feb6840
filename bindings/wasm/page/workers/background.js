// Once the first game has started, fetches the faster module, and has the service worker keep the site for
// visits without a connection.

import { sleep } from "../dom.js";
import { IS_EMBEDDED } from "../embedding.js";
import { loadWholeModule } from "./modules.js";

/** The first game gets the connection to itself for so long. */
const DELAY_MILLISECONDS = 2000;

/** @type {PromiseWithResolvers<ServiceWorker | null>} */
const keeper = Promise.withResolvers();
let hasBegun = false;

async function register() {
  await navigator.serviceWorker.register(new URL("../service-worker.js", import.meta.url));
  return (await navigator.serviceWorker.ready).active;
}

export async function fetchTheRest() {
  if (hasBegun) return;
  hasBegun = true;
  await sleep(DELAY_MILLISECONDS);
  // A game that needs the module tries again, and then says what is wrong.
  await loadWholeModule().catch(() => {});
  // A site without HTTPS gets no service worker, and a browser may refuse one. The page works all the same.
  if (!IS_EMBEDDED) register().then(keeper.resolve, () => {});
}

/** A network may be fetched before the service worker is there to see it. @param {string} name */
export function keepForOffline(name) {
  keeper.promise.then((worker) => worker?.postMessage(`networks/${name}`));
}
