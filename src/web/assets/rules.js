// The rules panel, with a picture and a move diagram for each piece.

import { html, part, svg } from "./dom.js";
import { watch } from "./game.js";
import { geometryOf, placedAt, split } from "./geometry.js";
import { drawPiece, icon } from "./pieces.js";

const SQUARE_KEY =
  "Blue: leaps there. Green: goes there unless blocked. A ring only moves; red only captures.";
const HEXAGON_KEY =
  "Each ship is shown in one of its orientations. A Station wears a dashed ring while it has its leap.";
/** The steps of the six marks, in files and ranks. */
const STEPS = [
  [0, 1],
  [1, 1],
  [1, 0],
  [0, -1],
  [-1, -1],
  [-1, 0],
];

/**
 * The cells that a ship's marks point along, or the Station's steps.
 * @param {Piece} piece
 * @returns {Target[]}
 */
const hexagonTargets = ({ isRoyal, marks }) =>
  STEPS.flatMap(([right = 0, forward = 0], mark) =>
    (isRoyal ? [1] : marks.includes(mark) ? [1, 2] : []).map((steps) => ({
      right: right * steps,
      forward: forward * steps,
      moves: true,
      captures: true,
      isLeap: false,
    })),
  );

/** @type {(rulebook: Rulebook, piece: Piece) => SVGElement} */
function diagram(rulebook, piece) {
  const { isHexagon } = rulebook;
  const targets = isHexagon ? hexagonTargets(piece) : piece.targets;
  // A bent rider needs more room to show its pattern than a straight one.
  const isBent = targets.some(
    ({ right, forward }) =>
      right * forward * (right ** 2 - forward ** 2) !== 0 && Math.hypot(right, forward) > 4,
  );
  const isLong = targets.some(({ right, forward }) => Math.max(Math.abs(right), Math.abs(forward)) > 3);
  const reach = isHexagon ? 2 : isBent ? 7 : isLong ? 5 : 3;
  const size = 2 * reach + 1;
  const geometry = geometryOf({ files: size, ranks: size, isHexagon }, false);
  const names = Array.from(
    { length: size * size },
    (_, index) => String.fromCharCode(97 + (index % size)) + (1 + Math.floor(index / size)),
  );
  const cells = names.flatMap((square) => {
    const { file, rank } = split(square);
    if (isHexagon && Math.abs(file - rank) > reach) return [];
    const target = targets.find(({ right, forward }) => right === file - reach && forward === rank - reach);
    const mode = !target?.captures ? "only-moves" : !target.moves ? "only-captures" : "";
    const dot = target
      ? [svg("circle", { class: `${target.isLeap ? "leaps" : "slides"} ${mode}`, r: 27 })]
      : [];
    const ground = svg("path", { class: `shade-${geometry.shade(square)}`, d: geometry.outline });
    return [svg("g", { transform: placedAt(geometry.centre(square)) }, ground, ...dot)];
  });
  const attributes = {
    class: "diagram",
    viewBox: geometry.viewBox,
    role: "img",
    "aria-label": `How the ${piece.name} moves`,
  };
  return svg("svg", attributes, ...cells, drawPiece(rulebook, piece.letter));
}

/** @param {Rulebook} rulebook */
function draw(rulebook) {
  const isFirstOfItsClass = (/** @type {Piece} */ piece) =>
    !rulebook.isHexagon || rulebook.pieces.find(({ name }) => name === piece.name) === piece;
  // The strange pieces come last in a definition, and are what a newcomer needs first.
  const pieces = rulebook.pieces.filter(isFirstOfItsClass);
  const isFamiliar = (/** @type {Piece} */ piece) =>
    ["fmWfcF", "K", "N", "B", "R", "Q"].includes(piece.betza);
  const entries = pieces
    .toSorted((first, second) => Number(isFamiliar(first)) - Number(isFamiliar(second)))
    .map((piece) => {
      const caption = html(
        "figcaption",
        {},
        rulebook.isHexagon ? piece.name : `${piece.name} (${piece.letter})`,
      );
      return html(
        "figure",
        { class: "legend-entry" },
        icon(rulebook, piece.letter),
        caption,
        diagram(rulebook, piece),
      );
    });
  part("rules").replaceChildren(...rulebook.rules.map((rule) => html("li", {}, rule)));
  part("key").textContent = rulebook.isHexagon ? HEXAGON_KEY : SQUARE_KEY;
  part("legend").replaceChildren(...entries);
}

export function connectRules() {
  let drawn = "";
  watch(({ rulebook }) => {
    if (rulebook.name !== drawn) draw(rulebook);
    drawn = rulebook.name;
  });
}
