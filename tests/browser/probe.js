// Runs in the page before its own scripts, so that a test can play Circlet's side and see what is in flight.

export function installProbe({ isScripted, isStatic }) {
  const realFetch = globalThis.fetch;
  const probe = (globalThis.probe = { search: null, requests: 0, pings: [] });

  /** Circlet's own move is the only search that asks for no line. */
  const isOpponent = (url, body) => url.endsWith("api/search") && JSON.parse(body).plies === 0;

  const held = ({ body, signal }) =>
    new Promise((resolve, reject) => {
      const search = (probe.search = {
        request: JSON.parse(body),
        answer(text) {
          probe.search = null;
          resolve(new Response(`${JSON.stringify({ kind: "best", best: { text } })}\n`));
        },
      });
      signal.addEventListener("abort", () => {
        if (probe.search === search) probe.search = null;
        reject(signal.reason);
      });
    });

  async function watched(url, options = {}, ask = realFetch) {
    options.signal?.throwIfAborted();
    if (isScripted && isOpponent(url, options.body)) return held(options);
    const answer = ask(url, options);
    if (options.method === "HEAD") probe.pings.push(answer.catch(() => {}));
    if (options.method === "HEAD" || options.signal) return answer;
    probe.requests++;
    try {
      const response = await answer;
      const text = await response.text();
      // With the body at hand, a request that follows from this one starts before a test can look.
      return Object.assign(response, { text: async () => text, json: async () => JSON.parse(text) });
    } finally {
      probe.requests--;
    }
  }

  /** Each call to a worker is first put to the file server, which knows none, so that `page.route` can hold or answer it. */
  function watchWorkers({ transport }) {
    const { send } = transport;
    transport.send = (path, call) => {
      const options = { method: "POST", body: JSON.stringify(call.body), signal: call.signal };
      const orWorker = (response) => (response.status === 404 ? send(path, call) : response);
      return watched(`api/${path}`, options, (url) => realFetch(url, options).then(orWorker));
    };
  }

  if (!isStatic) globalThis.fetch = watched;
  else if (location.pathname.endsWith("/")) import(`${location.pathname}transport.js`).then(watchWorkers);

  // A headless browser has no tabs in the background.
  let isHidden = false;
  Object.defineProperty(document, "hidden", { get: () => isHidden });
  probe.hide = (wanted) => {
    isHidden = wanted;
    document.dispatchEvent(new Event("visibilitychange"));
  };
}
