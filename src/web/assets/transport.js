// Carries the page's calls to `circlet serve`. The static site has another file in this one's place,
// which carries them to Web Workers.

/** @type {Transport} */
export const transport = {
  isStatic: false,

  send(path, { body, key, assumed, fallback, signal }) {
    const headers = new Headers();
    if (key) headers.set("Circlet-Definition", key);
    if (assumed) headers.set("Circlet-Variant", assumed);
    if (fallback) headers.set("Circlet-Fallback", fallback);
    if (body && !(body instanceof Blob)) headers.set("Content-Type", "application/json");
    return fetch(`api/${path}`, {
      method: body ? "POST" : "GET",
      headers,
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal,
    });
  },

  knock: () => fetch("icon.svg", { method: "HEAD" }).then(Boolean, () => false),
};
