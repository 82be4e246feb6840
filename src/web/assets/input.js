// Moving pieces: by two clicks, by dragging, or by the keyboard.

import { arrivesAt, board, cellAt, drawBoard } from "./board.js";
import { attempt, showError, svg } from "./dom.js";
import { mayMove, play, scene, watch } from "./game.js";
import { placedAt } from "./geometry.js";
import { closePicker, keepsPiece, openPicker } from "./picker.js";
import { isWhite } from "./pieces.js";

/** A press must travel this many pixels to be a drag. */
const DRAG_THRESHOLD = 5;

/** @type {string | null} */
let selected = null;
/** The destination that the picker is open for. @type {string | null} */
let asking = null;
/** @type {{ start: Point, wasSelected: boolean, carried: SVGElement | null } | null} */
let press = null;

/** @param {string | null} square */
function select(square) {
  [selected, asking] = [square, null];
  closePicker();
  drawBoard(scene(), selected);
}

/** @param {Move} move */
function commit(move) {
  [selected, asking] = [null, null];
  closePicker();
  attempt(() => play(move));
}

/**
 * Moves the selected piece there, if it can go.
 * @param {string} square
 */
function moveTo(square) {
  const moves = scene().view.legal.filter((move) => move.from === selected && arrivesAt(move, square));
  // A second click on the destination keeps the orientation.
  const kept = asking === square ? moves.find((move) => keepsPiece(scene(), move)) : undefined;
  const meant = moves.length === 1 ? moves[0] : kept;
  if (meant) {
    commit(meant);
  } else if (moves.length > 0) {
    asking = square;
    openPicker(scene(), moves, commit);
  }
  return moves.length > 0;
}

/**
 * Returns whether a piece is now in hand.
 * @param {string | null} square
 */
function touch(square) {
  if (!mayMove(scene()) || (square && moveTo(square))) return false;
  showError(null);
  const { pieces, isWhiteToMove } = scene().view;
  const letter = (square && pieces[square]) || "*";
  select(letter !== "*" && isWhite(letter) === isWhiteToMove ? square : null);
  return selected !== null;
}

/** @param {PointerEvent} event */
const squareUnder = ({ clientX, clientY }) =>
  document.elementFromPoint(clientX, clientY)?.closest("[data-square]")?.getAttribute("data-square") ?? null;

/** @param {PointerEvent} event */
function pressDown(event) {
  if (event.button !== 0) return;
  // The picker takes the focus, which the press would otherwise take back.
  event.preventDefault();
  const square = squareUnder(event);
  const wasSelected = square === selected;
  if (touch(square)) {
    press = { start: { x: event.clientX, y: event.clientY }, wasSelected, carried: null };
    board.setPointerCapture(event.pointerId);
  }
}

/** @param {PointerEvent} event */
function drag({ clientX, clientY }) {
  if (!press || !selected) return;
  const piece = cellAt(selected)?.querySelector(".piece");
  if (piece && Math.hypot(clientX - press.start.x, clientY - press.start.y) >= DRAG_THRESHOLD) {
    press.carried = board.appendChild(svg("g", { class: "dragged" }, piece));
  }
  const point = new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM()?.inverse());
  press.carried?.setAttribute("transform", placedAt(point));
}

/** @param {PointerEvent} event */
function release(event) {
  if (!press) return;
  const { carried, wasSelected } = press;
  const square = event.type === "pointerup" ? squareUnder(event) : null;
  press = null;
  select(wasSelected && !carried ? null : selected);
  if (carried && square) moveTo(square);
}

export function connectInput() {
  watch(() => {
    press = null;
    select(null);
  });
  board.addEventListener("pointerdown", pressDown);
  board.addEventListener("pointermove", drag);
  board.addEventListener("pointerup", release);
  board.addEventListener("pointercancel", release);
  board.addEventListener("keydown", (event) => {
    if (!["Enter", " "].includes(event.key) || !(event.target instanceof Element)) return;
    event.preventDefault();
    touch(event.target.getAttribute("data-square"));
  });
  document.addEventListener("keydown", (event) => event.key === "Escape" && select(null));
}
