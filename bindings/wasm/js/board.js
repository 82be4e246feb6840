// A board with the methods of ffish.js's.

import { ask } from "./rules.js";

/** The ways to write a move. */
export const Notation = Object.freeze({
  DEFAULT: 0,
  SAN: 1,
  LAN: 2,
  SHOGI_HOSKING: 3,
  SHOGI_HODGES: 4,
  SHOGI_HODGES_NUMBER: 5,
  JANGGI: 6,
  XIANGQI_WXF: 7,
  THAI_SAN: 8,
  THAI_LAN: 9,
});

/** @typedef {(typeof Notation)[keyof typeof Notation]} Notation */

/** @param {number} handle */
const free = (handle) => ask({ deleteBoard: handle });
const forgotten = new FinalizationRegistry(free);
let nextHandle = 0;

/** A game in progress. Lists of moves or squares are texts, with a space between the items. */
export class Board {
  #handle = nextHandle++;
  #variant;
  #is960;

  /** An empty FEN is the start position. An unknown game or a faulty FEN throws. */
  constructor(variant = "chess", fen = "", is960 = false) {
    ask({ newBoard: [this.#handle, variant, fen, is960] });
    this.#variant = /^(standard)?$/i.test(variant) ? "chess" : variant;
    this.#is960 = is960;
    forgotten.register(this, this.#handle, this);
  }

  /** @param {string | object} method A `Method` of src/package/board.rs. */
  #call(method) {
    return ask({ board: [this.#handle, method] });
  }

  /** Frees the board's memory now, which otherwise waits for the garbage collector. */
  delete() {
    forgotten.unregister(this);
    free(this.#handle);
  }

  /** The name that the board was made with. */
  variant() {
    return this.#variant;
  }

  /** Whether the board was made with `is960`. */
  is960() {
    return this.#is960;
  }

  /**
   * @param showPromoted Marks promoted pawns with `~` in any game.
   * @param countStarted In makruk and its kin, the ply at which a player began to count.
   * @returns {string}
   */
  fen(showPromoted = false, countStarted = 0) {
    return this.#call({ fen: [showPromoted, countStarted] });
  }

  /**
   * Starts again from a FEN. A faulty one throws, and changes nothing.
   * @param {string} fen
   */
  setFen(fen) {
    this.#call({ setFen: fen });
  }

  /** Starts again from the game's start position. */
  reset() {
    this.setFen("startpos");
  }

  /** @returns {string} In coordinates. */
  legalMoves() {
    return this.#call("legalMoves");
  }

  /** @returns {string} In the order of `legalMoves`. */
  legalMovesSan() {
    return this.#call("legalMovesSan");
  }

  /** @returns {number} */
  numberLegalMoves() {
    return this.#call("numberLegalMoves");
  }

  /**
   * @param {string} move In coordinates.
   * @returns {boolean} Whether it was legal, and so was played.
   */
  push(move) {
    return this.#call({ push: move });
  }

  /**
   * @param {string} move
   * @param {Notation} notation
   * @returns {boolean} Whether it was legal, and so was played.
   */
  pushSan(move, notation = Notation.SAN) {
    return this.#call({ pushSan: [move, notation] });
  }

  /**
   * Plays all of the moves, or else throws and plays none.
   * @param {string} moves In coordinates.
   */
  pushMoves(moves) {
    this.#call({ pushMoves: moves });
  }

  /**
   * Plays all of the moves, or else throws and plays none.
   * @param {string} moves Without their numbers.
   * @param {Notation} notation
   */
  pushSanMoves(moves, notation = Notation.SAN) {
    this.#call({ pushSanMoves: [moves, notation] });
  }

  /** Takes back the last move, and throws if there is none. */
  pop() {
    this.#call("pop");
  }

  /** @returns {string} The moves so far, in coordinates. */
  moveStack() {
    return this.#call("moveStack");
  }

  /**
   * @param {string} move In coordinates.
   * @param {Notation} notation
   * @returns {string} It is empty if the move is illegal.
   */
  sanMove(move, notation = Notation.SAN) {
    return this.#call({ sanMove: [move, notation] });
  }

  /**
   * @param {string} moves In coordinates.
   * @param {Notation} notation
   * @returns {string} It is empty if a move is illegal.
   */
  variationSan(moves, notation = Notation.SAN, moveNumbers = true) {
    return this.#call({ variationSan: [moves, notation, moveNumbers] });
  }

  /**
   * @param {string} move In coordinates. An illegal one throws.
   * @returns {boolean}
   */
  isCapture(move) {
    return this.#call({ isCapture: move });
  }

  /** @returns {boolean} Whether White is to move. */
  turn() {
    return this.#call("turn");
  }

  /** @returns {number} */
  fullmoveNumber() {
    return this.#call("fullmoveNumber");
  }

  /** @returns {number} */
  halfmoveClock() {
    return this.#call("halfmoveClock");
  }

  /** @returns {number} The plies since the game's start, to judge by the move number. */
  gamePly() {
    return this.#call("gamePly");
  }

  /**
   * @param {boolean} isWhite
   * @returns {boolean} Whether that side has too little material to win.
   */
  hasInsufficientMaterial(isWhite) {
    return this.#call({ hasInsufficientMaterial: isWhite });
  }

  isInsufficientMaterial() {
    return this.hasInsufficientMaterial(true) && this.hasInsufficientMaterial(false);
  }

  /** @param claimDraw Counts the endings that a player must claim, such as repetition. */
  isGameOver(claimDraw = false) {
    return this.result(claimDraw) !== "*";
  }

  /**
   * @param claimDraw Counts the endings that a player must claim, such as repetition.
   * @returns {"1-0" | "0-1" | "1/2-1/2" | "*"}
   */
  result(claimDraw = false) {
    return this.#call({ result: claimDraw });
  }

  /** @returns {string} The squares of the pieces that are in check. */
  checkedPieces() {
    return this.#call("checkedPieces");
  }

  isCheck() {
    return this.checkedPieces() !== "";
  }

  /** @returns {boolean} Whether the kings face each other, in a game where that matters as in Janggi. */
  isBikjang() {
    return this.#call("isBikjang");
  }

  /**
   * @param {boolean} isWhite
   * @returns {string} A small letter for each piece in that side's hand.
   */
  pocket(isWhite) {
    return this.#call({ pocket: isWhite });
  }

  /** @returns {string} The board in letters and dots. */
  toString() {
    return this.#call("toString");
  }

  /** @returns {string} The board with its coordinates, the hands and the FEN. */
  toVerboseString() {
    return this.#call("toVerboseString");
  }
}
