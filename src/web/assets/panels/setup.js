// Choosing a game, which starts at once, and the side, level and clock for the next one.

import * as api from "../api.js";
import { enable, fill, find, html, options, part, set } from "../dom.js";
import { bringIntoView } from "../embedding.js";
import { definitionOf, headersOf, invention, inventions, watchInventions } from "../game/inventions.js";
import { armiesOf, armyTitle, BUILT_IN_ARMIES, STRENGTHS, titleOf } from "../game/names.js";
import { isBegun } from "../game/record.js";
import { chooseSettings, hasNextSettings, nextSettings } from "../game/settings.js";
import { applySettings, playFromHere, start } from "../game/starting.js";
import { hasScene, onBoard, scene, watch } from "../game/state.js";
import { button, on } from "../notices.js";
import { connectFinder } from "./finder.js";
import { showPanel, isOpen } from "./tabs.js";

/** These stand for all the pairings, and for a definition that is not saved. No variant can have such a name. */
const [PAIRING, INVENTED] = ["(armies)", "(invented)"];
const FIRST_PAIRING = ["slippers", "fide"];
const MAIN_GAMES = { euchess: "Euchess", sloppyslippers: "Sloppy Slippers", stations: "Stations" };
/** Minutes, and seconds added for each move. */
const CLOCKS = ["1+1", "3+2", "5+3", "10+5", "15+10", "30+20"];

const select = (/** @type {string} */ id) => find(id, HTMLSelectElement);
const [variant, mode, strength, clock] = [
  select("variant"),
  select("mode"),
  select("strength"),
  select("time-control"),
];
const [whiteArmy, blackArmy] = [select("white-army"), select("black-army")];
const invented = html("option", { value: INVENTED, hidden: "" });
const saved = html("optgroup", { label: "Your inventions" });
const featured = new Map(
  Object.entries(MAIN_GAMES).map(([name, title]) => [name, button({}, () => start(builtIn(name)), title)]),
);

/** @param {string} name */
const builtIn = (name) => ({ variant: name, definition: null });

/** @returns {import("../api.js").Rules} */
function chosenRules() {
  if (variant.value === INVENTED) return scene().game;
  // The value of a saved definition's game is the id, a space and the name.
  const [id, name] = variant.value.split(" ");
  const entry = invention(id);
  if (name) return { variant: name, definition: entry && definitionOf(entry) };
  if (variant.value !== PAIRING) return builtIn(variant.value);
  const game = hasScene() ? scene().game : null;
  const definition = game && armiesOf(game.variant, scene().rulebook.armies) ? game.definition : null;
  return { variant: `${whiteArmy.value}-${blackArmy.value}`, definition };
}

async function startChosen() {
  try {
    await start(chosenRules());
  } catch (error) {
    if (hasScene()) drawVariant(scene());
    throw error;
  }
}

function drawInventions() {
  const games = inventions().flatMap((entry) =>
    headersOf(definitionOf(entry)).map(({ name, parent }) => {
      const game = parent === "army" ? `${name}-fide` : name;
      return html("option", { value: `${entry.id} ${game}` }, name + entry.suffix);
    }),
  );
  fill(saved, games).hidden = games.length === 0;
  if (hasScene()) drawVariant(scene());
}

/** @type {(names: string[], chosen: string[]) => void} */
function drawArmies(names, chosen) {
  for (const [side, list] of [whiteArmy, blackArmy].entries()) {
    fill(list, options(names.map((name) => [name, armyTitle(name)]))).value = chosen[side] ?? "";
  }
}

/** @param {Scene} current */
function drawVariant({ game, rulebook }) {
  const armies = armiesOf(game.variant, rulebook.armies);
  const source = game.definition && inventions().find((entry) => definitionOf(entry) === game.definition);
  const own = source ? `${source.id} ${game.variant}` : INVENTED;
  variant.value = armies ? PAIRING : game.definition ? own : game.variant;
  fill(invented, game.variant).hidden = variant.value !== INVENTED;
  const earlier = armiesOf(`${whiteArmy.value}-${blackArmy.value}`, BUILT_IN_ARMIES);
  drawArmies(rulebook.armies, armies ?? earlier ?? FIRST_PAIRING);
  document.querySelectorAll(".army").forEach((field) => field.toggleAttribute("hidden", !armies));
  const main = armies?.includes("slippers") ? "sloppyslippers" : variant.value;
  featured.forEach((node, name) => set(node, { "aria-pressed": name === main }));
}

/** @param {Scene} current */
function drawSettings(current) {
  const [{ game, guest }, next] = [current, nextSettings()];
  [mode.value, strength.value, clock.value] = [next.mode, String(next.strength), next.timeControl];
  for (const [side, name] of current.rulebook.sides.entries()) mode.options[side]?.replaceChildren(name);
  part("for-next-game").hidden = hasNextSettings(game);
  enable({ "play-from-here": (!guest || guest.kind === "line") && !onBoard(current).view.outcome });
}

/** @param {Partial<Settings>} changes */
function change(changes) {
  chooseSettings(changes);
  if (!hasScene()) return undefined;
  // Someone who has just set up a position and chooses a side wants to play it.
  const { game } = scene();
  return game.isSetUp && !isBegun(game) && changes.mode && changes.mode !== "both"
    ? playFromHere()
    : applySettings();
}

/** Everything but the list of more games is in place before this first waits. */
export async function connectSetup() {
  fill(part("featured"), [...featured.values()]);
  const { euchess, stations } = MAIN_GAMES;
  fill(
    variant,
    options(Object.entries({ euchess, [PAIRING]: "Different Armies", stations })),
    invented,
    saved,
  );
  drawArmies(BUILT_IN_ARMIES, FIRST_PAIRING);
  fill(strength, options(STRENGTHS.map(({ name }, index) => [String(index), name])));
  const inSeconds = (/** @type {string} */ control) =>
    control.replace(/\d+/, (minutes) => String(60 * +minutes));
  fill(clock, options([["-", "None"]]), options(CLOCKS.map((control) => [inSeconds(control), control])));
  drawInventions();
  watchInventions(drawInventions);

  /** @type {Rulebook | null} */
  let drawn = null;
  watch((current) => {
    drawSettings(current);
    // Each game that is opened comes with a rulebook of its own.
    if (current.rulebook === drawn) return;
    drawn = current.rulebook;
    if (isOpen("invent-panel")) showPanel("game-panel");
    // On a phone, whatever opened the game is far below the board.
    bringIntoView(part("surface"));
    drawVariant(current);
  });
  for (const id of ["variant", "white-army", "black-army"]) on(id, "change", startChosen);
  connectFinder(variant, startChosen);
  on("new-game", "click", startChosen);
  on("play-from-here", "click", playFromHere);
  on("mode", "change", () => change({ mode: /** @type {Mode} */ (mode.value) }));
  on("strength", "change", () => change({ strength: Number(strength.value) }));
  on("time-control", "change", () => change({ timeControl: clock.value }));

  const [groups, armies] = await Promise.all([api.groups(), api.armies(null)]);
  for (const [label, names] of groups) {
    const others = names.filter((name) => !Object.hasOwn(MAIN_GAMES, name) && !armiesOf(name, armies));
    others.sort((first, second) => titleOf(first).localeCompare(titleOf(second), "en", { numeric: true }));
    if (others.length > 0)
      variant.append(html("optgroup", { label }, options(others.map((name) => [name, titleOf(name)]))));
  }
  if (drawn) drawVariant(scene());
}
