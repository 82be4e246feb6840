// The compact form for a frame on another site, which `?embed` asks for. It keeps nothing in the browser.

import { find, set } from "./dom.js";

export const IS_EMBEDDED = new URLSearchParams(location.search).has("embed");

/** From a frame, this would scroll the page around it. @param {Element} node */
export function bringIntoView(node) {
  if (!IS_EMBEDDED) node.scrollIntoView({ block: "nearest" });
}

/** The HTML that embeds a link. @param {string} link */
export function frameFor(link) {
  const address = Object.assign(new URL(link), { search: "embed" });
  const source = address.href.replaceAll("&", "&amp;");
  return `<iframe src="${source}" title="Circlet" width="420" height="620" style="border: 0; max-width: 100%"></iframe>`;
}

export function connectEmbedding() {
  if (!IS_EMBEDDED) return;
  find("full-layout", HTMLLinkElement).media = "not all";
  find("compact-layout", HTMLLinkElement).media = "all";
  const whole = Object.assign(new URL(location.href), { search: "" });
  set(find("open-whole", HTMLAnchorElement), { href: whole.href, hidden: null });
}
