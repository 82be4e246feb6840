// Keeps one version of the site in the browser. A new version takes over once the old one's tabs are closed.

// The script `site` fills these in.
const VERSION = "";
const FILES = "".split(" ");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Other copies of the site on this origin share its caches. */
const PREFIX = `circlet ${scope} `;
const CACHE = PREFIX + VERSION;

/** The browser's own cache may hold a file of an older version. @param {string} path */
const fresh = (path) => new Request(path, { cache: "no-cache" });

async function install() {
  await (await caches.open(CACHE)).addAll(FILES.map(fresh));
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** A file that is not kept yet, as most networks are not at first, is fetched and kept. @param {string} path */
async function kept(path) {
  const cache = await caches.open(CACHE);
  const known = await cache.match(path);
  if (known) return known;
  const response = await fetch(fresh(path));
  // A full storage must not keep the file from the page.
  if (response.ok) await cache.put(path, response.clone()).catch(() => {});
  return response;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(kept(event.data)));

worker.addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  if (method !== "GET" || !url.startsWith(scope)) return;
  // Hosts redirect index.html to its folder, and a redirected answer may not be given to a navigation.
  const path = url
    .slice(scope.length)
    .replace(/[?#].*/, "")
    .replace(/^(index\.html)?$/, "./");
  // Whatever else the host has in this folder is not ours to keep.
  if (FILES.includes(path) || path.startsWith("networks/")) event.respondWith(kept(path));
});
