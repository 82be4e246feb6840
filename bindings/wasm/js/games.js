// The functions of ffish.js that need no board.

import { ask } from "./rules.js";

/** @returns {string} The name and the version. */
export function info() {
  return ask("info");
}

/** @returns {string} The names of the games, between spaces. */
export function variants() {
  return ask("variants");
}

/**
 * Adds the games of a variant file, for boards and PGN. A name that is taken keeps its meaning.
 * @param {string} text
 */
export function loadVariantConfig(text) {
  ask({ loadVariantConfig: text });
}

/**
 * @param {string} variant
 * @returns {boolean} Whether a captured piece goes to its captor's hand.
 */
export function capturesToHand(variant) {
  return ask({ capturesToHand: variant });
}

/**
 * @param {string} variant
 * @returns {string}
 */
export function startingFen(variant) {
  return ask({ startingFen: variant });
}

/**
 * @param {string} fen
 * @returns {number} 1 if the FEN is sound, or else Fairy-Stockfish's code for its first fault.
 */
export function validateFen(fen, variant = "chess", is960 = false) {
  return ask({ validateFen: [fen, variant, is960] });
}

/**
 * Reads the first game of a text, and throws if it is faulty.
 * @param {string} pgn
 */
export function readGamePGN(pgn) {
  const { tags, moves } = ask({ readGame: pgn });
  return new Game(tags, moves);
}

/** A game from `readGamePGN`. */
export class Game {
  #tags;
  #moves;

  /**
   * @param {[string, string][]} tags
   * @param {string} moves
   */
  constructor(tags = [], moves = "") {
    this.#tags = new Map(tags);
    this.#moves = moves;
  }

  /** The names of the tags, between spaces. */
  headerKeys() {
    return [...this.#tags.keys()].join(" ");
  }

  /**
   * A tag's value, or an empty text.
   * @param {string} name
   */
  headers(name) {
    return this.#tags.get(name) ?? "";
  }

  /** The moves in coordinates, between spaces. */
  mainlineMoves() {
    return this.#moves;
  }

  /** A game holds nothing that needs freeing. This is here for programs written for ffish.js. */
  delete() {}
}
