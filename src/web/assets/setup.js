// Choosing the game, the armies, the sides and the engine's strength.

import * as api from "./api.js";
import { find, html, on } from "./dom.js";
import { begin, change, scene, watch } from "./game.js";
import { STRENGTHS } from "./opponent.js";

/** Stands for all the pairings. No variant can have this name. */
const ARMIES = "(armies)";
const FEATURED = { euchess: "Euchess", [ARMIES]: "Different Armies", stations: "Stations" };
const ARMY_NAMES = {
  slippers: "Sloppy Slippers",
  fide: "Fabulous FIDEs",
  clobberers: "Colorbound Clobberers",
  nutters: "Nutty Knights",
  rookies: "Remarkable Rookies",
};

const select = (/** @type {string} */ id) => find(id, HTMLSelectElement);
const [variant, mode, strength] = [select("variant"), select("mode"), select("strength")];
const [whiteArmy, blackArmy] = [select("white-army"), select("black-army")];

/** @param {[value: string, label: string][]} choices */
const options = (choices) => choices.map(([value, label]) => html("option", { value }, label));

/**
 * The two armies, if the name is a pairing's.
 * @param {string} name
 */
function armiesOf(name) {
  const parts = (name === "sloppyslippers" ? "slippers-fide" : name).split("-");
  return parts.length === 2 && parts.every((army) => Object.hasOwn(ARMY_NAMES, army)) ? parts : null;
}

function newGame() {
  const name = variant.value === ARMIES ? `${whiteArmy.value}-${blackArmy.value}` : variant.value;
  // Opening a record lets one person move both sides, which a new game should not inherit.
  const chosen = scene().state.loaded ? "white" : mode.value;
  return begin({ variant: name, fen: null, moves: [] }, { mode: chosen, isFlipped: chosen === "black" });
}

/** @param {Scene} current */
function draw({ state }) {
  const armies = armiesOf(state.game.variant);
  variant.value = armies ? ARMIES : state.game.variant;
  if (armies) [whiteArmy.value = "", blackArmy.value = ""] = armies;
  document.querySelectorAll(".army").forEach((field) => field.toggleAttribute("hidden", !armies));
  mode.value = state.mode;
  strength.value = String(state.strength);
}

export async function connectSetup() {
  const others = (await api.variants()).filter((name) => !Object.hasOwn(FEATURED, name) && !armiesOf(name));
  variant.append(...options(Object.entries(FEATURED)));
  variant.append(html("optgroup", { label: "More games" }, ...options(others.map((name) => [name, name]))));
  for (const army of [whiteArmy, blackArmy]) army.append(...options(Object.entries(ARMY_NAMES)));
  blackArmy.value = "fide";
  strength.append(...options(STRENGTHS.map(({ name }, index) => [String(index), name])));

  watch(draw);
  for (const id of ["variant", "white-army", "black-army"]) on(id, "change", newGame);
  on("new-game", "click", newGame);
  on("mode", "change", () => change({ mode: mode.value, isFlipped: mode.value === "black" }));
  on("strength", "change", () => change({ strength: Number(strength.value) }));
}
