// The game that is open in this tab, and the position of it that is on view. The page follows these.
//
// Three things are kept apart. A `Game` is a record: it changes only by `edited`, and its players and
// clock never do. A `Scene` is how this tab looks at one. The settings for the next game are in settings.js.

import * as api from "../api.js";
import { IS_EMBEDDED } from "../embedding.js";
import { causeOf, Setback, showError, withdrawUndo } from "../notices.js";
import { keep, keepInTab, keepPlace } from "./storage.js";
import { lineTo } from "./tree.js";

/** @type {Scene | null} */
let shown = null;
/** The position last asked for, so that quick steps build on each other. @type {Ply | null} */
let wanted = null;
/** Why the list of past games lacks the last change, if it does. @type {unknown} */
let unlisted = null;
let [fetches, openings, edits] = [0, 0, 0];
/** @type {((scene: Scene) => void)[]} */
const listeners = [];

/** @param {(scene: Scene) => void} listener */
export const watch = (listener) => listeners.push(listener);

export function scene() {
  if (!shown) throw new Error("the game has not loaded yet");
  return shown;
}

export const hasScene = () => shown !== null;

/** @type {(current: Scene) => Shown} */
export const onBoard = (current) => current.guest ?? current;

/** Where the board is, or is about to be. */
export const cursor = () => wanted ?? scene().ply;

/** Grows with each change to the game. */
export const edition = () => edits;

/**
 * A full storage must not stop the game.
 * @param {Game} game
 */
function list(game) {
  if (IS_EMBEDDED) return;
  try {
    keep(game);
    unlisted = null;
  } catch (error) {
    showError((unlisted = error));
  }
}

/**
 * Lets a game go only if it is in the list, or the user agrees.
 * @param {() => unknown} leave
 */
function secure(leave) {
  if (unlisted) list(scene().game);
  if (unlisted)
    throw new Setback(causeOf(unlisted), [["Leave it anyway", () => ((unlisted = null), leave())]]);
}

addEventListener("beforeunload", (event) => unlisted && event.preventDefault());

/** @type {(next: Scene, isKept?: boolean) => void} */
function publish(next, isKept = true) {
  shown = next;
  if (isKept) keepPlace(next, cursor());
  listeners.forEach((listener) => listener(scene()));
}

/** @param {Partial<Display> & { guest?: Guest | null }} changes */
export const display = (changes) => publish({ ...scene(), ...changes });

/** Stops the game, which has been deleted, and lets it go without a question. */
export function abandon() {
  unlisted = null;
  display({ isPaused: true });
}

/**
 * Stores and shows the game after a change to it. Only a person's change ends the offer to undo the last.
 * @param {"person" | "engine"} author
 * @param {Partial<Display>} changes
 */
export function edited(author = "person", changes = {}) {
  if (author === "person") withdrawUndo();
  edits++;
  list(scene().game);
  keepInTab(scene().game);
  display(changes);
}

/**
 * Shows another position of the game. A guest leaves the board, unless it may stay.
 * @type {(ply: Ply, mayGuestStay?: boolean) => Promise<void>}
 */
export async function goTo(ply, mayGuestStay = false) {
  const [{ game }, ticket] = [scene(), ++fetches];
  wanted = ply;
  keepPlace(scene(), ply);
  try {
    const view = await api.view(game, lineTo(game, ply));
    if (ticket !== fetches) return;
    wanted = null;
    publish({ ...scene(), ply, view, guest: mayGuestStay ? scene().guest : null });
  } finally {
    if (ticket === fetches) wanted = null;
  }
}

/** @type {(next: Scene, isKept?: boolean) => void} */
function enter(next, isKept = true) {
  [wanted, fetches, edits] = [null, fetches + 1, edits + 1];
  if (isKept) keepInTab(next.game);
  publish(next, isKept);
}

/**
 * Puts another game of the same rules in this one's place. That takes no time if the position stays.
 * @type {(game: Game, ply: Ply, changes?: Partial<Display>) => Promise<void>}
 */
export async function replace(game, ply, changes = {}) {
  const [old, line] = [scene(), lineTo(game, ply)];
  const isOnView = JSON.stringify(line) === JSON.stringify(lineTo(old.game, old.ply));
  const ticket = ++fetches;
  wanted = null;
  const view = isOnView ? old.view : await api.view(game, line);
  if (ticket !== fetches) return;
  const { guest } = scene();
  enter({ ...scene(), ...changes, game, ply, view, guest: guest?.kind === "line" ? null : guest });
}

/**
 * Shows another game, once the server has accepted it. Of several, the last asked for wins.
 * A stored game is opened to be looked at, so it is paused and nothing is written to it.
 * @param {Game | Promise<Game>} coming
 * @param {Partial<Display> & { ply?: (game: Game) => Ply, isStandIn?: boolean }} how
 *   A stand-in leaves the tab's stored game alone until it is changed.
 */
export async function open(
  coming,
  { ply: choose = (game) => game.head, isStandIn = false, ...changes } = {},
) {
  const ticket = ++openings;
  const game = await coming;
  const ply = choose(game);
  const [rulebook, view] = await Promise.all([api.rulebook(game), api.view(game, lineTo(game, ply))]);
  if (ticket !== openings) return;
  secure(() => open(game, { ...changes, ply: () => ply, isStandIn }));
  const isPaused = game.revision !== "";
  if (!isStandIn && !isPaused) list(game);
  const usual = { isFlipped: game.mode === "black", isAnalysing: shown?.isAnalysing ?? false, isPaused };
  enter({ ...usual, ...changes, game, ply, view, rulebook, guest: null }, !isStandIn);
}
