// The browser's two stores, either of which may be full, damaged or forbidden.

import { IS_EMBEDDED } from "./embedding.js";

/**
 * A browser that lets a page keep nothing throws as soon as a store is named.
 * @param {"localStorage" | "sessionStorage"} name
 */
function reach(name) {
  try {
    return IS_EMBEDDED ? null : window[name];
  } catch {
    return null;
  }
}

/** The first is shared by all tabs. The second is a tab's own, and survives a reload. */
export const [lasting, ofTab] = [reach("localStorage"), reach("sessionStorage")];

/**
 * What is not JSON counts as missing, and is left where it is.
 * @type {(store: Storage | null, key: string) => any}
 */
export function read(store, key) {
  try {
    return JSON.parse(store?.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Returns whether there was room. If not, the key keeps what it had.
 * @type {(store: Storage | null, key: string, text: string) => boolean}
 */
export function put(store, key, text) {
  try {
    store?.setItem(key, text);
    return store !== null;
  } catch {
    return false;
  }
}

/**
 * Keeps something for a reload, which is better off with nothing than with an older value.
 * @type {(key: string, value: unknown) => void}
 */
export function remember(key, value) {
  if (!put(ofTab, key, JSON.stringify(value))) ofTab?.removeItem(key);
}
