// The list of the games that this browser keeps.

import * as api from "../api.js";
import { download, enable, fill, html, part, set, today } from "../dom.js";
import { titleOf } from "../game/names.js";
import { omissionFrom, writePgn } from "../game/pgn.js";
import { resultOf, tagOf } from "../game/record.js";
import { deleteGame } from "../game/sharing.js";
import { goTo, hasScene, open, scene, watch } from "../game/state.js";
import { isGameKey, pastGames, storedCount, storedGame, unpacked } from "../game/storage.js";
import { endOf } from "../game/tree.js";
import { announce, button, causeOf, on } from "../notices.js";
import { isOpen, watchPanels } from "./tabs.js";

const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * What brings each game's row up to date. Rows outlast the moves of a game, so that a click is not lost.
 * @type {Map<string, (stored: PackedGame) => HTMLElement>}
 */
let rows = new Map();

/** @param {string} id */
function show(id) {
  const stored = storedGame(id);
  if (!stored) return draw();
  return hasScene() && scene().game.id === id ? goTo(scene().game.head) : open(unpacked(stored));
}

/** @param {string} id */
async function forget(id) {
  const stored = storedGame(id);
  const leaving = stored && deleteGame(stored, draw);
  draw();
  await leaving;
}

/** @param {PackedGame} stored */
function factsOf(stored) {
  const game = unpacked(stored);
  const moves = Math.ceil((endOf(game.root).count - game.root.count) / 2);
  return [
    titleOf(game.variant),
    `${moves} ${moves === 1 ? "move" : "moves"}`,
    resultOf(game).replace("*", "unfinished"),
    DATES.format(stored.changed),
  ].join(" · ");
}

/** @type {(id: string) => (stored: PackedGame) => HTMLElement} */
function newRow(id) {
  const [players, facts] = [html("b"), html("span")];
  const opener = button({ class: "past-game" }, () => show(id), players, facts);
  const closer = button({ class: "close" }, () => forget(id), "×");
  const row = html("li", {}, opener, closer);
  return (stored) => {
    players.textContent = ["White", "Black"].map((side) => tagOf(stored.tags, side) ?? "?").join(" – ");
    facts.textContent = factsOf(stored);
    set(opener, { "aria-current": hasScene() && scene().game.id === id });
    set(closer, { "aria-label": `Delete ${players.textContent}` });
    return row;
  };
}

function draw() {
  if (!isOpen("past-panel")) return;
  const games = pastGames();
  rows = new Map(games.map(({ id }) => [id, rows.get(id) ?? newRow(id)]));
  const entries = games.flatMap((stored) => rows.get(stored.id)?.(stored) ?? []);
  const empty = html("li", {}, "Every game that you play or open is kept here, in this browser.");
  const damaged = storedCount() - entries.length;
  const remark = `${damaged} stored ${damaged === 1 ? "game is" : "games are"} damaged, and left alone.`;
  fill(
    part("past"),
    entries.length > 0 ? entries : empty,
    damaged > 0 && html("li", { class: "warning" }, remark),
  );
  enable({ "save-all": entries.length > 0 });
}

/** A game that cannot be written, as when its variant file is not loaded, does not hold up the others. */
async function saveAll() {
  const [texts, errors] = [/** @type {string[]} */ ([]), /** @type {unknown[]} */ ([])];
  for (const stored of pastGames()) {
    try {
      const game = unpacked(stored);
      const text = await writePgn(game);
      texts.push(text);
      if (omissionFrom(game, text)) announce(omissionFrom(game, text));
    } catch (error) {
      if (!api.isConnected()) throw error;
      errors.push(error);
    }
  }
  if (texts.length > 0) download(`Circlet games ${today()}`, "pgn", texts.join(""));
  if (errors.length > 0)
    throw new Error(`the file lacks ${errors.length} of the games. ${causeOf(errors[0])}`);
}

export function connectPast() {
  watch(draw);
  watchPanels(draw);
  addEventListener("storage", ({ key }) => (key === null || isGameKey(key)) && draw());
  on("save-all", "click", saveAll);
}
