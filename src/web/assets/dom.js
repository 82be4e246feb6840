// Builds elements. Text only ever becomes text nodes, so nothing from a file can be markup.

/** @typedef {Record<string, string | number | boolean | null>} Attributes */
/** @typedef {Node | string | false | null | undefined | (Node | string)[]} Content */

/**
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes
 */
export function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, String(value));
  }
  return node;
}

/**
 * Replaces the children. One that stays is not moved, so a click or the focus on it is not lost.
 * @template {Element} T
 * @param {T} node
 * @param {Content[]} content
 */
export function fill(node, ...content) {
  const children = content.flat().flatMap((child) => child || []);
  const staying = new Set(children);
  for (const old of [...node.childNodes]) if (!staying.has(old)) old.remove();
  let next = node.firstChild;
  for (const child of children) {
    if (child === next) next = next.nextSibling;
    else node.insertBefore(typeof child === "string" ? new Text(child) : child, next);
  }
  return node;
}

/** @type {(tag: string, attributes?: Attributes, ...content: Content[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...content) =>
  fill(set(document.createElement(tag), attributes), ...content);

/** @type {(tag: string, attributes?: Attributes, ...content: Content[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...content) =>
  fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...content);

/** @param {Record<string, unknown>} names */
export const classes = (names) =>
  Object.keys(names)
    .filter((name) => names[name])
    .join(" ");

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const node = document.getElementById(id);
  if (!(node instanceof type)) throw new Error(`the page lacks #${id}`);
  return node;
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/** @param {Record<string, boolean>} buttons */
export function enable(buttons) {
  for (const [id, isEnabled] of Object.entries(buttons)) find(id, HTMLButtonElement).disabled = !isEnabled;
}

/** @param {[value: string, label: string][]} choices */
export const options = (choices) => choices.map(([value, label]) => html("option", { value }, label));

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Saves a text as a file. Whatever a file system might refuse is left out of the name.
 * @type {(name: string, extension: "pgn" | "ini" | "txt", text: string) => void}
 */
export function download(name, extension, text) {
  const type = extension === "pgn" ? "application/x-chess-pgn" : "application/octet-stream";
  const href = URL.createObjectURL(new Blob([text], { type }));
  const stem = [...(name.match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-") ?? "circlet")].slice(0, 80).join("");
  html("a", { href, download: `${stem}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** As PGN writes a date. */
export function today() {
  const now = new Date();
  const parts = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join(".");
}

/** Browsers keep `crypto.randomUUID` from a site without HTTPS. */
export const uniqueId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (word) => word.toString(36)).join("-");
