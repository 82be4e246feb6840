// Draws the board.

import { find, svg } from "./dom.js";
import { mayMove } from "./game.js";
import { geometryOf, placedAt, split } from "./geometry.js";
import { describe, drawPiece } from "./pieces.js";

export const board = find("board", SVGSVGElement);
const overlay = svg("g", { class: "overlay" });

/** @type {(move: Move, square: string) => boolean} */
export const arrivesAt = (move, square) => move.to === square || move.alternative === square;

/** @type {(scene: Scene, square: string) => SVGElement[]} */
function coordinates({ rulebook, state, view }, square) {
  if (rulebook.isHexagon)
    return view.pieces[square] ? [] : [svg("text", { class: "coordinate", y: 38 }, square)];
  const { file, rank } = split(square);
  const [left, bottom] = state.isFlipped ? [rulebook.files - 1, rulebook.ranks - 1] : [0, 0];
  return [
    ...(file === left ? [svg("text", { class: "coordinate", x: -46, y: -32 }, square.slice(1))] : []),
    ...(rank === bottom ? [svg("text", { class: "coordinate", x: 35, y: 45 }, square.charAt(0))] : []),
  ];
}

/** @param {Move} move */
function targetMark({ isCapture, isLeap }) {
  if (isCapture) return svg("circle", { class: "target capture", r: 45 });
  return svg("circle", { class: isLeap ? "target leap" : "target", r: 15 });
}

const preventedMark = () =>
  svg("g", { class: "prevented" }, svg("circle", { r: 19 }), svg("path", { d: "M-13 13L13-13" }));

/**
 * @param {Scene} scene
 * @param {string | null} selected
 * @param {string} square
 */
function cell(scene, selected, square) {
  const { rulebook, state, view } = scene;
  const geometry = geometryOf(rulebook, state.isFlipped);
  const [content, last] = [view.pieces[square], view.history[state.ply - 1]];
  const letter = content === "*" ? undefined : content;
  const move = view.legal.find((legal) => legal.from === selected && arrivesAt(legal, square));
  const isPrevented = view.prevented.some(([from, to]) => from === selected && to === square);
  const classes = {
    cell: true,
    last: last?.from === square || last?.to === square,
    selected: square === selected,
    check: square === view.check,
  };
  const remarks = [
    square,
    letter ? describe(rulebook, letter) : content && "wall",
    classes.check && "in check",
    classes.selected && "selected",
    move && (move.isCapture ? "capture" : move.isLeap ? "leap here" : "move here"),
    isPrevented && "capture prevented by its mark",
  ];
  const label = remarks.filter(Boolean).join(", ");
  const isActive =
    mayMove(scene) && (move !== undefined || view.legal.some((legal) => legal.from === square));
  return svg(
    "g",
    {
      class: Object.entries(classes)
        .flatMap(([name, applies]) => (applies ? [name] : []))
        .join(" "),
      transform: placedAt(geometry.centre(square)),
      "data-square": square,
      role: isActive ? "button" : "img",
      tabindex: isActive ? 0 : null,
      "aria-label": label,
    },
    svg("title", {}, label),
    svg("path", {
      class: `ground ${content === "*" ? "wall" : `shade-${geometry.shade(square)}`}`,
      d: geometry.outline,
    }),
    svg("path", { class: "tint", d: geometry.outline }),
    ...coordinates(scene, square),
    ...(letter ? [drawPiece(rulebook, letter, state.isFlipped)] : []),
    ...(move ? [targetMark(move)] : []),
    ...(isPrevented ? [preventedMark()] : []),
  );
}

/** @param {string} square */
export const cellAt = (square) => board.querySelector(`[data-square="${square}"]`);

/**
 * @param {Scene} scene
 * @param {string | null} selected
 */
export function drawBoard(scene, selected) {
  const focused = document.activeElement?.getAttribute("data-square");
  board.setAttribute("viewBox", geometryOf(scene.rulebook, scene.state.isFlipped).viewBox);
  board.classList.toggle("hexagon", scene.rulebook.isHexagon);
  board.replaceChildren(...scene.rulebook.squares.map((square) => cell(scene, selected, square)), overlay);
  const successor = focused ? cellAt(focused) : null;
  if (successor instanceof SVGElement) successor.focus({ preventScroll: true });
}

/**
 * Shows a move as an arrow, or none.
 * @param {Scene} scene
 * @param {Move | null} move
 */
export function drawArrow({ rulebook, state }, move) {
  if (!move) return overlay.replaceChildren();
  const { centre } = geometryOf(rulebook, state.isFlipped);
  const [from, to] = [centre(move.from), centre(move.to)];
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const d = `M22-8H${length - 38}v-15l38 23-38 23v-15H22z`;
  overlay.replaceChildren(
    svg("path", { class: "arrow", d, transform: `${placedAt(from)} rotate(${degrees})` }),
  );
}
