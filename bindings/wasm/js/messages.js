// What passes between an Engine and its worker.

/** @import { Flag } from "./flag.js" */

/**
 * @typedef {{ stop: Flag, ponderhit: Flag }} Flags
 * @typedef {"finite" | "pondering" | "endless" | "perft"} Work
 *
 * @typedef {{ line: string, flags?: Flags } | { name: string, contents: Uint8Array }} Request
 * A line with flags is answered by `done` when the worker is free again.
 *
 * @typedef {{ line: string } | { begins: Work } | { done: true }} Notice
 */

export {};
