// Draws and names the piece that a letter stands for.

import { BASE, MEDALLION, PICTURES } from "./art.js";
import { svg } from "./dom.js";

/** @param {string} letter */
export const isWhite = (letter) => letter === letter.toUpperCase();

/** @type {(rulebook: Rulebook, letter: string) => Piece} */
export function pieceOf(rulebook, letter) {
  const piece = rulebook.pieces.find((known) => known.letter === letter.toUpperCase());
  if (!piece) throw new Error(`${rulebook.name} has no piece ${letter}`);
  return piece;
}

/** @type {(rulebook: Rulebook, letter: string) => string} */
export function describe(rulebook, letter) {
  const { name, facing } = pieceOf(rulebook, letter);
  return `${isWhite(letter) ? "White" : "Black"} ${name} ${facing}`.trim();
}

/** @param {Piece} piece */
function figure(piece) {
  const picture =
    PICTURES[(piece.isRoyal ? "+" : "") + piece.betza] ?? (piece.isRoyal ? PICTURES["+K"] : undefined);
  const paths = [...(picture ?? MEDALLION), BASE].map(([paint, d, transform]) =>
    svg("path", { class: paint, d, transform: transform ?? null }),
  );
  const initial = picture ? [] : [svg("text", { x: 50, y: 50 }, piece.letter)];
  return svg("g", { transform: "translate(-50 -50)" }, ...paths, ...initial);
}

/** @type {(piece: Piece, isFlipped: boolean) => SVGElement} */
function ship(piece, isFlipped) {
  const marks = piece.marks.map((mark) =>
    svg("path", {
      class: "mark",
      d: "M0-39l9.5 15H3V0h-6v-24h-6.5z",
      transform: `rotate(${60 * mark + (isFlipped ? 180 : 0)})`,
    }),
  );
  const crown = svg("path", { class: "spot", d: "M-16 13l-4-24 12 9 8-16 8 16 12-9-4 24z" });
  const halo =
    piece.letter === "S" ? [svg("circle", { class: "halo", r: 32, "stroke-dasharray": "8 8.75" })] : [];
  const emblem = piece.isRoyal ? [crown, ...halo] : [svg("circle", { class: "spot", r: 7.5 })];
  return svg("g", {}, svg("circle", { class: "body", r: 42 }), ...marks, ...emblem);
}

/**
 * A group around the origin. Marks turn with the board.
 * @type {(rulebook: Rulebook, letter: string, isFlipped?: boolean) => SVGElement}
 */
export function drawPiece(rulebook, letter, isFlipped = false) {
  const piece = pieceOf(rulebook, letter);
  const drawing = rulebook.isHexagon ? ship(piece, isFlipped) : figure(piece);
  return svg("g", { class: `piece ${isWhite(letter) ? "white" : "black"}` }, drawing);
}

/** @type {(rulebook: Rulebook, letter: string, isFlipped?: boolean) => SVGElement} */
export const icon = (rulebook, letter, isFlipped) =>
  svg("svg", { viewBox: "-50 -50 100 100", "aria-hidden": true }, drawPiece(rulebook, letter, isFlipped));
