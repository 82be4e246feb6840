// Tells what went wrong or what was done, and runs the actions that may go wrong.

import { capitalised, fill, html, part } from "./dom.js";
import { bringIntoView } from "./embedding.js";

/** @typedef {[label: string, action: () => unknown]} Offer */

/** A failure with ways out of it. */
export class Setback extends Error {
  /** @param {string} message @param {Offer[]} offers */
  constructor(message, offers) {
    super(message);
    this.offers = offers;
  }
}

/** @param {unknown} error */
export const causeOf = (error) => capitalised(error instanceof Error ? error.message : String(error));

/** @type {(id: string, message: string, offers: Offer[]) => void} */
function post(id, message, offers) {
  const close = button({ class: "close", "aria-label": "Dismiss" }, () => (part(id).hidden = true), "×");
  const buttons = offers.map(([label, action]) => button({}, action, label));
  fill(part(id), html("span", {}, message), buttons, close).hidden = false;
  // On a phone the page scrolls, and a message covers nothing there.
  bringIntoView(part(id));
}

/** @param {unknown} error */
export function showError(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  post("error", causeOf(error), error instanceof Setback ? error.offers : []);
}

/** @type {(message: string, ...offers: Offer[]) => void} */
export const announce = (message, ...offers) => post("notice", message, offers);

export const withdrawUndo = () => void (part("undo").hidden = true);

/**
 * Unlike a notice, this stays until the next edit.
 * @type {(message: string, undo: () => unknown) => void}
 */
export const offerUndo = (message, undo) => post("undo", message, [["Undo", () => (withdrawUndo(), undo())]]);

/**
 * Runs what the user asked for, and shows why if it fails.
 * @param {() => unknown} action
 * @param {boolean} isSlight Whether the last notice stays, as it does for a key that only looks around.
 */
export function attempt(action, isSlight = false) {
  part("error").hidden = true;
  part("notice").hidden ||= !isSlight;
  (async () => action())().catch(showError);
}

/** @type {(id: string, type: string, action: () => unknown) => void} */
export function on(id, type, action) {
  part(id).addEventListener(type, (event) => {
    if (type === "submit") event.preventDefault();
    attempt(action);
  });
}

/**
 * @param {import("./dom.js").Attributes} attributes
 * @param {() => unknown} action
 * @param {import("./dom.js").Content[]} content
 */
export function button(attributes, action, ...content) {
  const node = html("button", attributes, ...content);
  node.addEventListener("click", () => attempt(action));
  return node;
}
