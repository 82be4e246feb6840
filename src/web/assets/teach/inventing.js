// The Invent panel: a definition's errors, board and diagrams, shown as one types.

import * as api from "../api.js";
import { enable, fill, find, html, options, part, sleep } from "../dom.js";
import { start } from "../game/starting.js";
import { display, hasScene, scene, watch } from "../game/state.js";
import { Job } from "../job.js";
import { announce, button, causeOf, on } from "../notices.js";
import { connectInvitations } from "../panels/linking.js";
import { isOpen, watchPanels } from "../panels/tabs.js";
import { placesIn, withPiece } from "./inserting.js";
import { KNOWN_PIECES } from "./known-pieces.js";
import { legend } from "./legend.js";
import {
  connectSource,
  followGame,
  keepImported,
  rewrite,
  selectLine,
  settle,
  showSourceOf,
  sourceText,
} from "./source.js";

const PAUSE_MILLISECONDS = 250;

const select = (/** @type {string} */ id) => find(id, HTMLSelectElement);
const [section, knownPiece, knownPlace] = [select("section"), select("known-piece"), select("known-place")];
const job = new Job();
/** What is on show, and can be played. @type {(import("../api.js").Rules & import("./inserting.js").Target) | null} */
let sound = null;

/** @type {(text: string, kind: "problem" | "warning") => HTMLElement} */
function remark(text, kind) {
  const line = text.match(/line (\d+)/i)?.[1];
  return html("li", { class: kind }, line ? button({}, () => selectLine(Number(line)), text) : text);
}

/** @type {(text: string, signal: AbortSignal) => Promise<void>} */
async function examine(text, signal) {
  const { sections, armies, imported } = await api.define(text);
  signal.throwIfAborted();
  // A game carries its definition, so it gets a diagram as a variant file, without the page around it.
  const definition = imported ?? text;
  if (imported) keepImported(text, imported);
  if (sections.length === 0) throw new Error("a definition starts with a line such as [mine:chess]");
  const problems = sections.flatMap((each) => each.problems);
  // A section that only inherits a mistake has nothing to add.
  const causes = problems.filter((problem) => !/its parent .* is refused/.test(problem));
  fill(
    part("problems"),
    (causes.length > 0 ? causes : problems).map((problem) => remark(problem, "problem")),
    sections.flatMap(({ warnings }) => warnings.map((warning) => remark(warning, "warning"))),
  );
  // An army is shown against the first, the orthodox one. The others are on offer once it is played.
  const playable = sections.filter((each) => each.problems.length === 0);
  const names = playable.map(({ name, isArmy }) => (isArmy ? `${name}-${armies[0]}` : name));
  const variant = names.find((name) => name === section.value) ?? names.at(-1);
  fill(section, options(names.map((name) => [name, name]))).value = variant ?? "";
  const chosen = playable[section.selectedIndex];
  if (!variant || !chosen) return;
  const rules = { variant, definition };
  const [rulebook, view] = await Promise.all([
    api.rulebook(rules),
    api.view(rules, { variant, fen: null, moves: [] }),
  ]);
  signal.throwIfAborted();
  const parts = legend(rulebook);
  fill(part("invention"), parts.pieces, parts.rules);
  display({ guest: { kind: "invention", caption: `Inventing: ${variant}`, rulebook, view } });
  sound = { ...rules, name: chosen.name, isArmy: chosen.isArmy, rulebook };
  const [place, places] = [knownPlace.value, placesIn(sound)];
  fill(knownPlace, options(places)).selectedIndex = Math.max(
    0,
    places.findIndex(([value]) => value && value === place),
  );
}

/** @param {boolean} isSound */
const enableUses = (isSound) =>
  enable({
    "play-invention": isSound,
    "link-invention": isSound,
    "embed-invention": isSound,
    "insert-piece": isSound,
  });

/** @param {number} pause */
function refresh(pause) {
  const text = sourceText();
  sound = null;
  enableUses(false);
  part("invitation-field").hidden = true;
  job.stop();
  job.keep([], async (signal) => {
    if (pause > 0) await sleep(pause);
    signal.throwIfAborted();
    await examine(text, signal).catch((error) => {
      signal.throwIfAborted();
      fill(part("problems"), remark(causeOf(error), "problem"));
    });
    part("invention").classList.toggle("stale", sound === null);
    enableUses(sound !== null);
  });
}

function insertPiece() {
  const piece = KNOWN_PIECES[knownPiece.selectedIndex];
  if (!sound || !piece) return;
  const [text, letter] = withPiece(sound.definition ?? "", sound, piece, knownPlace.value);
  if (knownPlace.value === "") {
    announce(`To put the ${piece[0]} on the board, write ${letter.toUpperCase()} and ${letter} in startFen.`);
  }
  rewrite(text);
}

function playInvention() {
  if (!sound) return undefined;
  const starting = start(sound);
  settle();
  return starting;
}

export function connectInventing() {
  fill(knownPiece, options(KNOWN_PIECES.map(([name, , gist]) => [name, `${name}: ${gist}`])));
  connectSource(
    (isTyped) => hasScene() && isOpen("invent-panel") && refresh(isTyped ? PAUSE_MILLISECONDS : 0),
  );
  watch(followGame);
  watchPanels(() => {
    if (!hasScene()) return;
    if (isOpen("invent-panel")) return showSourceOf(scene().game);
    job.stop();
    if (scene().guest?.kind === "invention") display({ guest: null });
  });
  on("section", "change", () => refresh(0));
  on("insert-piece", "click", insertPiece);
  on("play-invention", "click", playInvention);
  connectInvitations("invention", "invitation", () => sound ?? scene().game);
}
