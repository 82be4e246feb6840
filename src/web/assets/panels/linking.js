// The buttons that show a link and copy it.

import { find, set } from "../dom.js";
import { frameFor } from "../embedding.js";
import { playLink } from "../game/links.js";
import { announce, on } from "../notices.js";
import { transport } from "../transport.js";

/** @type {(text: string, what: string) => Promise<void>} */
export async function copy(text, what) {
  if (!navigator.clipboard) throw new Error("the browser gives its clipboard only to sites with HTTPS");
  await navigator.clipboard.writeText(text);
  announce(`Copied the ${what}.`);
}

/** @type {(boxId: string, text: string, what?: string) => Promise<void>} */
export async function share(boxId, text, what = "link") {
  const box = find(boxId, HTMLInputElement);
  box.value = text;
  box.closest("label")?.removeAttribute("hidden");
  box.select();
  // It is on show, so a browser that keeps its clipboard to itself does no harm.
  await copy(text, what).catch(() => {});
}

/**
 * Connects the buttons `link-NAME` and `embed-NAME`, which invite others to a game against Circlet.
 * @type {(name: string, boxId: string, rules: () => import("../api.js").Rules) => void}
 */
export function connectInvitations(name, boxId, rules) {
  on(`link-${name}`, "click", async () => share(boxId, await playLink(rules())));
  on(`embed-${name}`, "click", async () => share(boxId, frameFor(await playLink(rules())), "HTML"));
  // The server lets no other page frame its own.
  set(find(`embed-${name}`, HTMLButtonElement), { hidden: transport.isStatic ? null : "" });
}
