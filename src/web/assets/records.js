// FEN and PGN, in and out.

import * as api from "./api.js";
import { find, html, on, part } from "./dom.js";
import { begin, scene, watch } from "./game.js";
import { playerName } from "./scoresheet.js";

const fen = find("fen", HTMLTextAreaElement);
const pasted = find("pgn", HTMLTextAreaElement);
const file = find("file", HTMLInputElement);
const games = find("games", HTMLSelectElement);
/** The games of the last file. @type {PgnEntry[]} */
let entries = [];

/** @type {(entry: PgnEntry, name: string) => string} */
const tag = ({ tags }, name) => tags.find(([key]) => key.toLowerCase() === name)?.[1] ?? "?";

/** @param {PgnEntry | undefined} entry */
function show(entry) {
  if (!entry?.game || !entry.pgn) throw new Error(entry?.error ?? "there is no such game");
  const loaded = {
    white: tag(entry, "white"),
    black: tag(entry, "black"),
    result: tag(entry, "result"),
    pgn: entry.pgn,
  };
  return begin(entry.game, { loaded, mode: "both", isFlipped: false });
}

/** @param {Blob} source */
async function open(source) {
  entries = await api.readPgn(source);
  const options = entries.map((entry, index) => {
    const ending = entry.error ? "cannot be read" : tag(entry, "result");
    return html("option", {}, `${index + 1}. ${tag(entry, "white")} – ${tag(entry, "black")}, ${ending}`);
  });
  games.replaceChildren();
  options.forEach((option) => games.append(option));
  games.selectedIndex = 0;
  part("games-field").hidden = entries.length < 2;
  await show(entries[0]);
}

async function save() {
  const { state } = scene();
  const result = state.resigned && (state.resigned === "White" ? "0-1" : "1-0");
  const record = {
    game: state.game,
    white: playerName(state, true),
    black: playerName(state, false),
    result,
  };
  const text = (state.resigned ? null : state.loaded?.pgn) ?? (await api.writePgn(record));
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-chess-pgn" }));
  html("a", { href, download: `${state.game.variant}.pgn` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

export function connectRecords() {
  watch(({ view }) => {
    if (document.activeElement !== fen) fen.value = view.fen;
  });
  on("set-fen", "click", () => begin({ variant: scene().state.game.variant, fen: fen.value, moves: [] }));
  on("copy-fen", "click", () => navigator.clipboard.writeText(scene().view.fen));
  on("load-pgn", "click", () => open(new Blob([pasted.value])));
  on("open-pgn", "click", () => file.click());
  on("file", "change", async () => {
    const chosen = file.files?.[0];
    // Emptied, so that choosing the same file again is a change too.
    if (chosen) await open(chosen).finally(() => (file.value = ""));
  });
  on("games", "change", () => show(entries[games.selectedIndex]));
  on("save-pgn", "click", save);
}
