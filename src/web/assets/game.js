// The page's state. A change takes effect only once the server has accepted it.

import * as api from "./api.js";

/** Session storage is a tab's own, and survives a reload. */
const STORAGE_KEY = "circlet.1";

/** @type {State} */
const FIRST_VISIT = {
  game: { variant: "euchess", fen: null, moves: [] },
  ply: 0,
  mode: "white",
  strength: 1,
  isFlipped: false,
  isAnalysing: false,
  resigned: null,
  loaded: null,
};

/** The state last asked for, so that quick changes build on each other. */
let wanted = FIRST_VISIT;
/** @type {Scene | null} */
let shown = null;
/** @type {((scene: Scene) => void)[]} */
const listeners = [];

/** @param {(scene: Scene) => void} listener */
export const watch = (listener) => listeners.push(listener);

export function scene() {
  if (!shown) throw new Error("the game has not loaded yet");
  return shown;
}

/** @param {Partial<State>} changes */
export async function change(changes) {
  const state = (wanted = { ...wanted, ...changes });
  try {
    const known = shown?.rulebook.name === state.game.variant ? shown.rulebook : null;
    const [view, rulebook] = await Promise.all([
      api.view(state.game, state.ply),
      known ?? api.rulebook(state.game.variant),
    ]);
    if (state !== wanted) return;
    shown = { state, view, rulebook };
  } catch (error) {
    if (state === wanted) wanted = shown?.state ?? FIRST_VISIT;
    throw error;
  }
  listeners.forEach((listener) => listener(scene()));
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify(state));
}

/** Goes on with the tab's game, or starts afresh and says why if that cannot be done. */
export async function restore() {
  try {
    await change(JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "{}"));
  } catch (error) {
    await change({});
    throw error;
  }
}

/**
 * @param {GameText} game
 * @param {Partial<State>} more
 */
export const begin = (game, more = {}) => change({ game, ply: 0, resigned: null, loaded: null, ...more });

/** The game up to the position on the board. */
export const soFar = ({ game, ply } = scene().state) => ({ ...game, moves: game.moves.slice(0, ply) });

/** @type {(state: State, isWhite: boolean) => boolean} */
export const isHuman = ({ mode }, isWhite) => mode === "both" || mode === (isWhite ? "white" : "black");

/** @param {Scene} scene */
export const isAtEnd = ({ state }) => state.ply === state.game.moves.length;

/** @param {Scene} scene */
export const isOver = (scene) =>
  scene.view.outcome !== null || (scene.state.resigned !== null && isAtEnd(scene));

/** @param {Scene} scene */
export const mayMove = (scene) => !isOver(scene) && isHuman(scene.state, scene.view.isWhiteToMove);

/**
 * Plays a move in the position on the board. A different move than the game's replaces the rest.
 * @param {Move} move
 */
export function play(move) {
  const { game, ply } = scene().state;
  if (game.moves[ply] === move.text) return goTo(ply + 1);
  return begin({ ...game, moves: [...game.moves.slice(0, ply), move.text] }, { ply: ply + 1 });
}

/** @param {number} ply */
export const goTo = (ply) => change({ ply: Math.max(0, Math.min(ply, wanted.game.moves.length)) });

/** @param {number} plies */
export const step = (plies) => goTo(wanted.ply + plies);

/** Undoes a resignation, or else goes back to before the last move that a person made. */
export function takeBack() {
  const { state, view } = scene();
  if (state.resigned) return change({ resigned: null });
  const ply = view.history.slice(0, state.ply).findLastIndex((move) => isHuman(state, move.isWhite));
  return ply < 0 ? undefined : begin(soFar({ ...state, ply }), { ply });
}

export function resign() {
  const { state, view } = scene();
  const isWhite = state.mode === "both" ? view.isWhiteToMove : state.mode === "white";
  return change({ resigned: isWhite ? "White" : "Black" });
}
