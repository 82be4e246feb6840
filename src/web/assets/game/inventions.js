// The variant files and diagrams that have been typed in this browser. Each goes by the name of its first game.

import { uniqueId } from "../dom.js";
import { lasting, put, read } from "../stores.js";
import { diagramName, isDiagram } from "./diagrams.js";

const PREFIX = "circlet.invention.";
const HEADER = /^[ \t]*\[[ \t]*([^\]:\s]+)[ \t]*(?::[ \t]*([^\]\s]*))?/gm;
const UNTITLED = "untitled";

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener Hears of changes in any tab. */
export const watchInventions = (listener) => listeners.push(listener);

const tell = () => listeners.forEach((listener) => listener());

addEventListener("storage", ({ key }) => (key ?? PREFIX).startsWith(PREFIX) && tell());

/** The sections that a text declares, whether or not they are sound. @param {string} text */
export const headersOf = (text) =>
  [...text.matchAll(HEADER)].map(({ 1: name = "", 2: parent = "", index }) => ({
    name: name.toLowerCase(),
    parent: parent.toLowerCase(),
    index,
  }));

/** @param {string} text */
export const nameOf = (text) =>
  isDiagram(text) ? diagramName(text) : (headersOf(text)[0]?.name ?? UNTITLED);

/** The variant file that its games are played by. A diagram has none until it is sound. @param {Invention} entry */
export const definitionOf = ({ text, imported = "" }) => (isDiagram(text) ? imported : text);

/** @type {(stored: any) => stored is Invention} */
const isWhole = (stored) =>
  typeof stored?.id === "string" && typeof stored.text === "string" && Number.isFinite(stored.created);

/** @type {(id: unknown) => Invention | null} */
export function invention(id) {
  const stored = read(lasting, PREFIX + id);
  return isWhole(stored) ? stored : null;
}

/** In the order of the alphabet. Those of one name are numbered by age. */
export function inventions() {
  const keys = Object.keys(lasting ?? {}).filter((key) => key.startsWith(PREFIX));
  const all = keys
    .flatMap((key) => invention(key.slice(PREFIX.length)) ?? [])
    .map((stored) => ({ ...stored, name: nameOf(stored.text) }))
    .sort((first, second) => first.name.localeCompare(second.name) || first.created - second.created);
  return all.map((entry, index) => {
    const elders = index - all.findIndex(({ name }) => name === entry.name);
    return { ...entry, suffix: elders > 0 ? ` (${elders + 1})` : "" };
  });
}

/** @param {Invention} entry */
export function storeInvention(entry) {
  if (!put(lasting, PREFIX + entry.id, JSON.stringify(entry))) {
    throw new Error("the browser has no room to store this definition: download it");
  }
  tell();
  return entry;
}

/** @param {string} id */
export function deleteInvention(id) {
  lasting?.removeItem(PREFIX + id);
  tell();
}

/** @param {string} text */
const bodyOf = (text) => text.replace(/^[ \t]*\[.*/gm, "").trim();

/**
 * A diagram's name is one of its lines, and is changed like any other.
 * @type {(old: string, text: string) => boolean}
 */
const isEditOf = (old, text) =>
  isDiagram(text)
    ? isDiagram(old) || nameOf(old) === UNTITLED
    : !isDiagram(old) && nameOf(old) === nameOf(text);

/**
 * Saves what has been typed over an entry, and returns the entry that now holds it. Text under another
 * name never overwrites anything, except the names that were passed on the way to that one.
 * @type {(text: string, before: Invention | null) => Invention | null}
 */
export function saveInvention(text, before) {
  // Another tab may have changed it.
  const old = before && invention(before.id)?.text === before.text ? before : null;
  if (text.trim() === "") return null;
  const isSameBody = old !== null && bodyOf(old.text) === bodyOf(text);
  if (old?.text === text) return old;
  if (old && isEditOf(old.text, text)) {
    return storeInvention({ ...old, text, imported: undefined, isPassing: old.isPassing && isSameBody });
  }
  const fresh = { id: uniqueId(), text, created: Date.now(), isPassing: true };
  const saved = inventions().find((entry) => entry.text === text)?.id ?? storeInvention(fresh).id;
  if (isSameBody && (old.isPassing || nameOf(old.text) === UNTITLED)) deleteInvention(old.id);
  return invention(saved);
}
