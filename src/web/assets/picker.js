// Asks which of several moves between two squares is meant: an orientation or a promotion.

import { board } from "./board.js";
import { html, part } from "./dom.js";
import { geometryOf } from "./geometry.js";
import { icon, pieceOf } from "./pieces.js";

const picker = part("picker");

export function closePicker() {
  picker.hidden = true;
}

/** @type {(scene: Scene, move: Move) => boolean} */
export const keepsPiece = ({ view }, move) => move.becomes === view.pieces[move.from];

/**
 * @param {Scene} scene
 * @param {Move[]} moves
 * @param {(move: Move) => void} choose
 */
export function openPicker(scene, moves, choose) {
  const { rulebook, state } = scene;
  const present = Math.max(
    0,
    moves.findIndex((move) => keepsPiece(scene, move)),
  );
  const ordered = rulebook.isHexagon
    ? [...moves.slice(present), ...moves.slice(0, present)]
    : moves.toReversed();
  const buttons = ordered.map((move) => {
    const { name, facing } = pieceOf(rulebook, move.becomes);
    const isKept = rulebook.isHexagon && keepsPiece(scene, move);
    const caption = isKept ? "Keep" : facing.replace("facing ", "") || name;
    const attributes = { class: isKept ? "primary" : null, "aria-label": move.label, "data-move": move.text };
    const button = html("button", attributes, icon(rulebook, move.becomes, state.isFlipped), caption);
    button.addEventListener("click", () => choose(move));
    return button;
  });
  const title = html(
    "p",
    { id: "picker-title" },
    rulebook.isHexagon ? "Which way should it face?" : "Promote to",
  );
  picker.replaceChildren(title, html("div", {}, ...buttons));

  // Beside the destination, on whichever side has more room, so that it stays in sight.
  const { y } = geometryOf(rulebook, state.isFlipped).centre(moves[0]?.to ?? "a1");
  const clearance = `${50 + (100 * (60 - Math.abs(y))) / board.viewBox.baseVal.height}%`;
  picker.style.top = y <= 0 ? clearance : "";
  picker.style.bottom = y <= 0 ? "" : clearance;
  picker.hidden = false;
  buttons[0]?.focus({ preventScroll: true });
}
