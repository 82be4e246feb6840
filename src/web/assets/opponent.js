// Has the engine move when it is its turn, and give hints.

import * as api from "./api.js";
import { drawArrow } from "./board.js";
import { on, part, showError } from "./dom.js";
import { isAtEnd, isHuman, isOver, play, scene, soFar, watch } from "./game.js";

/** Stored games refer to these by index, so add new ones at the end. */
export const STRENGTHS = [
  { name: "Beginner", skill: 0, milliseconds: 1000 },
  { name: "Casual", skill: 4, milliseconds: 1000 },
  { name: "Club", skill: 9, milliseconds: 1000 },
  { name: "Expert", skill: 14, milliseconds: 1000 },
  { name: "Its best, 1 s a move", skill: 20, milliseconds: 1000 },
  { name: "Its best, 5 s a move", skill: 20, milliseconds: 5000 },
  { name: "Its best, 30 s a move", skill: 20, milliseconds: 30000 },
];
/** An instant reply is hard to follow. */
const LEAST_MILLISECONDS = 450;
const HINT_MILLISECONDS = 600;

let thinking = new AbortController();

/** @type {(settings: object, signal: AbortSignal) => Promise<Move | null>} */
async function bestMove(settings, signal) {
  for await (const update of api.updates("search", { game: soFar(), ...settings }, signal)) {
    if (update.kind === "best") return update.best;
  }
  return null;
}

/** @param {Scene} current */
async function reply(current) {
  thinking.abort();
  const { signal } = (thinking = new AbortController());
  if (!isAtEnd(current) || isOver(current) || isHuman(current.state, current.view.isWhiteToMove)) return;
  const pause = new Promise((resolve) => setTimeout(resolve, LEAST_MILLISECONDS));
  const [move] = await Promise.all([bestMove({ ...STRENGTHS[current.state.strength] }, signal), pause]);
  if (move && !signal.aborted) await play(move);
}

export function connectOpponent() {
  watch((current) => void reply(current).catch(showError));
  on("hint", "click", async () => {
    const move = await bestMove({ milliseconds: HINT_MILLISECONDS }, thinking.signal);
    drawArrow(scene(), move);
    part("status").lastChild?.replaceWith(`Hint: ${move?.label}`);
  });
}
