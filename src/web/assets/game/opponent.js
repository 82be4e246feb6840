// Has the engine move when it is its turn, whichever position is on the board.

import * as api from "../api.js";
import { sleep, uniqueId } from "../dom.js";
import { Job } from "../job.js";
import { controlOf, timeLeft } from "./clock.js";
import { finish } from "./ending.js";
import { STRENGTHS } from "./names.js";
import { isOver, legalMove, play } from "./play.js";
import { isEngineToMove } from "./record.js";
import { watch } from "./state.js";
import { isWhiteToMove, lineTo } from "./tree.js";

/** An instant reply is hard to follow, so Circlet waits this long, or this share of its clock if less. */
const [LEAST_MILLISECONDS, LEAST_SHARE] = [450, 1 / 100];
/** Held back from the search, for the way to the server and back. */
const LAG_MILLISECONDS = 300;
/** The server keeps an engine, with its hash table, under each name. */
export const TAB_NAME = uniqueId();

/** @type {(game: Game, ply: Ply, settings: object, signal: AbortSignal) => Promise<Move | null>} */
export async function bestMove(game, ply, settings, signal) {
  for await (const update of api.updates("search", game, { game: lineTo(game, ply), ...settings }, signal)) {
    if (update.kind === "best") return update.best;
  }
  throw new Error("the search ended without a move");
}

/**
 * The engine's clock, from which its own time management takes a share. That holds for a free first move too.
 * @param {Game} game
 */
function clockFor(game) {
  const [control, left] = [controlOf(game), timeLeft(game.head, isWhiteToMove(game.head))];
  if (!control || left === null) return undefined;
  return { remaining: Math.ceil(Math.max(left - LAG_MILLISECONDS, left / 2)), increment: control.increment };
}

/** @type {(game: Game, signal: AbortSignal) => Promise<void>} */
async function reply(game, signal) {
  const { head } = game;
  const view = await api.view(game, lineTo(game, head));
  signal.throwIfAborted();
  if (isOver({ game, ply: head, view })) return void (view.outcome && finish(head, view.outcome, "engine"));
  const [{ skill, milliseconds = 1000 } = {}, clock] = [STRENGTHS[game.strength], clockFor(game)];
  const search = bestMove(game, head, { skill, milliseconds, clock, plies: 0, engine: TAB_NAME }, signal);
  // Nobody follows a hidden tab, whose timers the browser may also hold up for a minute.
  const pause = Math.min(LEAST_MILLISECONDS, (clock?.remaining ?? Infinity) * LEAST_SHARE);
  const [best] = await Promise.all([search, !document.hidden && sleep(pause)]);
  const move = best && (await legalMove({ game, ply: head, view }, best.text));
  if (move && !signal.aborted) await play(move, head);
}

export function connectOpponent() {
  const job = new Job();
  watch(({ game, isPaused }) => {
    if (isEngineToMove(game) && !isPaused) job.keep([game.head], (signal) => reply(game, signal));
    else job.stop();
  });
}
