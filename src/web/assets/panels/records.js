// The panel of FEN, PGN and links.

import { watchConnection } from "../api.js";
import { download, find, part, set } from "../dom.js";
import { IS_EMBEDDED } from "../embedding.js";
import { gameLink, positionLink } from "../game/links.js";
import { omissionFrom, pgnOf } from "../game/pgn.js";
import { tagOf } from "../game/record.js";
import { hasScene, onBoard, scene, watch } from "../game/state.js";
import { announce, attempt, causeOf, on } from "../notices.js";
import { importFile, importText, showChosen } from "./importing.js";
import { connectInvitations, copy, share } from "./linking.js";
import { isOpen, watchPanels } from "./tabs.js";

const MAX_NAME_LETTERS = 30;

const [fen, pgn] = [find("fen", HTMLTextAreaElement), find("pgn", HTMLTextAreaElement)];
const file = find("file", HTMLInputElement);
/** The boxes that hold someone's own text, which a move must not replace. @type {Set<HTMLElement>} */
const written = new Set();

/** Such as `Ann vs Bo 2024.05.17`. What the tags do not know is left out. @param {Game} game */
function fileName({ tags, variant }) {
  const [white, black, date] = ["White", "Black", "Date"].map((name) =>
    (tagOf(tags, name) ?? "").replaceAll("?", "").slice(0, MAX_NAME_LETTERS),
  );
  return white || black ? `${white || "White"} vs ${black || "Black"} ${date}` : `${variant} ${date}`;
}

const fenOnView = () => onBoard(scene()).view.fen;

/** Counts the requests for the box, so that a late answer does not replace a newer one. */
let requests = 0;

/** Asks for the PGN even while the panel is closed, so that it can be saved if the server stops. */
async function draw() {
  if (!hasScene()) return;
  if (isOpen("records-panel") && !written.has(fen)) fen.value = fenOnView();
  const request = ++requests;
  set(pgn, { "aria-busy": true });
  const text = await pgnOf(scene().game).then((answer) => answer.text, causeOf);
  if (request !== requests) return;
  if (isOpen("records-panel") && !written.has(pgn)) pgn.value = text;
  set(pgn, { "aria-busy": false });
}

/** @param {(text: string) => unknown} use */
async function withPgn(use) {
  const { text, isCurrent } = await pgnOf(scene().game);
  await use(text);
  const omission = omissionFrom(scene().game, text);
  if (omission) announce(omission);
  if (!isCurrent) announce("The server is away, so this PGN lacks the changes since it stopped.");
}

/** A paste or a dropped file needs no box. */
function connectPage() {
  document.addEventListener("paste", ({ target, clipboardData }) => {
    if (target instanceof Element && target.matches("input:not([type]), textarea")) return;
    const text = clipboardData?.getData("text") ?? "";
    attempt(() => importText(text));
  });
  document.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  document.addEventListener("drop", (event) => {
    const dropped = event.dataTransfer?.files[0];
    if (!dropped) return;
    event.preventDefault();
    attempt(() => importFile(dropped));
  });
}

export function connectRecords() {
  /** @type {Game | null} */
  let drawn = null;
  watch(({ game }) => {
    if (game !== drawn) written.clear();
    drawn = game;
    part("link-field").hidden = true;
    draw();
  });
  watchPanels(() => (written.clear(), draw()));
  watchConnection(draw);
  for (const box of [fen, pgn]) {
    box.addEventListener("input", () => written.add(box));
    // So that a paste replaces the text.
    box.addEventListener("focus", () => written.has(box) || box.select());
  }
  on("set-fen", "click", () => importText(fen.value, true));
  on("load-pgn", "click", () => importText(pgn.value));
  on("copy-fen", "click", () => copy(fenOnView(), "FEN"));
  on("copy-pgn", "click", () => withPgn((text) => copy(text, "PGN")));
  on("link-position", "click", async () => share("link", await positionLink(scene())));
  on("link-game", "click", async () => share("link", await gameLink(scene())));
  connectInvitations("variant", "link", () => scene().game);
  on("save-pgn", "click", () => withPgn((text) => download(fileName(scene().game), "pgn", text)));
  on("open-pgn", "click", () => file.click());
  on("file", "change", async () => {
    const chosen = file.files?.[0];
    // Emptied, so that choosing the same file again is a change too.
    if (chosen) await importFile(chosen).finally(() => (file.value = ""));
  });
  on("games", "change", showChosen);
  if (!IS_EMBEDDED) connectPage();
}
