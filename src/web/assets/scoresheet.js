// The players, the status line, the move list and the buttons that act on the game.

import * as api from "./api.js";
import { attempt, find, html, on, part } from "./dom.js";
import {
  change,
  goTo,
  isAtEnd,
  isHuman,
  isOver,
  mayMove,
  play,
  resign,
  scene,
  soFar,
  step,
  takeBack,
  watch,
} from "./game.js";

const entry = find("move", HTMLInputElement);

/** @type {(move: Move, isSetOff: boolean) => string} */
export const numbered = ({ number, isWhite, label }, isSetOff) =>
  isWhite ? `${number}. ${label}` : isSetOff ? `${number}… ${label}` : label;

/** @type {(state: State, isWhite: boolean) => string} */
export function playerName(state, isWhite) {
  if (state.loaded) return isWhite ? state.loaded.white : state.loaded.black;
  if (!isHuman(state, isWhite)) return "Circlet";
  return state.mode !== "both" ? "You" : isWhite ? "White" : "Black";
}

/** @type {(current: Scene, id: string, isWhite: boolean) => void} */
function drawPlayer(current, id, isWhite) {
  const { rulebook, state, view } = current;
  const hasLeap = Object.values(view.pieces).includes(isWhite ? "S" : "s");
  const leap = html(
    "span",
    { class: hasLeap ? "badge" : "badge spent" },
    hasLeap ? "Leap available" : "Leap used",
  );
  part(id).classList.toggle("to-move", view.isWhiteToMove === isWhite && !isOver(current));
  part(id).replaceChildren(
    html("span", { class: `swatch ${isWhite ? "white" : "black"}` }),
    html("span", { class: "name" }, playerName(state, isWhite)),
    ...(rulebook.isHexagon ? [leap] : []),
  );
}

/** @param {Scene} current */
function headline(current) {
  const { state, view } = current;
  const [side, check] = [view.isWhiteToMove ? "White" : "Black", view.check ? ": check!" : ""];
  if (view.outcome) return `${view.outcome[1]} (${view.outcome[0]})`;
  if (isOver(current)) return `${state.resigned} resigns`;
  if (isAtEnd(current) && state.loaded && state.loaded.result !== "*")
    return `The game ended ${state.loaded.result}`;
  if (isAtEnd(current) && !mayMove(current)) return "Circlet is thinking…";
  return (mayMove(current) && state.mode !== "both" ? "Your move" : `${side} to move`) + check;
}

/** @param {Scene} current */
function drawMoves({ rulebook, state, view }) {
  const list = part("moves");
  const hadFocus = list.contains(document.activeElement);
  const cells = view.history.flatMap((move, index) => {
    const button = html("button", { "aria-current": index + 1 === state.ply }, move.label);
    button.addEventListener("click", () => attempt(() => goTo(index + 1)));
    const number = html("span", { class: "number" }, `${move.number}.`);
    return move.isWhite ? [number, button] : index === 0 ? [number, html("span"), button] : [button];
  });
  const welcome = html(
    "p",
    { class: "welcome" },
    "New to this game? “Rules & pieces” shows how everything moves.",
  );
  list.classList.toggle("wordy", rulebook.isHexagon && cells.length > 0);
  list.replaceChildren(...(cells.length > 0 ? cells : [welcome]));
  const current = list.querySelector('[aria-current="true"]');
  list.scrollTop = current instanceof HTMLElement ? current.offsetTop - list.clientHeight / 2 : 0;
  if (hadFocus && current instanceof HTMLElement) current.focus({ preventScroll: true });
}

/** @param {Scene} current */
function draw(current) {
  const { rulebook, state, view } = current;
  const last = view.history[state.ply - 1];
  const invitation = mayMove(current) ? "Click or drag a piece to see where it can go." : "";
  part("status").replaceChildren(
    html("strong", {}, headline(current)),
    last ? numbered(last, true) : invitation,
  );
  drawPlayer(current, "top-player", state.isFlipped);
  drawPlayer(current, "bottom-player", !state.isFlipped);
  drawMoves(current);
  const example = view.legal.findLast((move) => !move.isLeap && move.text.length > 4) ?? view.legal[0];
  entry.placeholder = example ? `Type a move, like ${rulebook.isHexagon ? example.text : example.label}` : "";
  const enabled = {
    "take-back":
      state.resigned !== null ||
      view.history.slice(0, state.ply).some((move) => isHuman(state, move.isWhite)),
    hint: mayMove(current),
    resign: state.mode !== "watch" && isAtEnd(current) && !isOver(current),
  };
  for (const [id, isEnabled] of Object.entries(enabled)) find(id, HTMLButtonElement).disabled = !isEnabled;
}

/** @type {Record<string, [key: string, action: () => unknown]>} */
const NAVIGATION = {
  first: ["Home", () => goTo(0)],
  previous: ["ArrowLeft", () => step(-1)],
  next: ["ArrowRight", () => step(1)],
  last: ["End", () => goTo(Infinity)],
};

/** @param {KeyboardEvent} event */
function navigate(event) {
  const action = Object.values(NAVIGATION).find(([key]) => key === event.key)?.[1];
  const isEditing =
    event.target === entry
      ? entry.value !== ""
      : event.target instanceof Element && event.target.matches("textarea, select");
  if (!action || isEditing || event.altKey || event.metaKey || event.ctrlKey) return;
  event.preventDefault();
  attempt(action);
}

export function connectScoresheet() {
  watch(draw);
  for (const [id, [, action]] of Object.entries(NAVIGATION)) on(id, "click", action);
  document.addEventListener("keydown", navigate);
  on("take-back", "click", takeBack);
  on("resign", "click", resign);
  on("flip", "click", () => change({ isFlipped: !scene().state.isFlipped }));
  on("entry", "submit", async () => {
    if (!mayMove(scene())) throw new Error(isOver(scene()) ? "the game is over" : "it is not your move");
    const [asked, text] = [scene(), entry.value];
    const move = await api.readMove(soFar(), text);
    if (scene() !== asked) return;
    if (entry.value === text) entry.value = "";
    await play(move);
  });
}
