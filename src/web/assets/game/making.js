// Makes a game: a new one, or one from a record or from storage of format 1.

import * as api from "../api.js";
import { today, uniqueId } from "../dom.js";
import { armiesOf, playerName, sideName, sideTag } from "./names.js";
import { statedResult, withTag } from "./record.js";
import { conclude, endOf, follow, grow, pathTo, unpack } from "./tree.js";

/** Two people, or one who studies. @type {Settings} */
const STUDY = { mode: "both", strength: 1, timeControl: "-" };

/** @param {View} view */
const countOf = ({ number, isWhiteToMove }) => 2 * (Math.max(1, number) - 1) + (isWhiteToMove ? 0 : 1);

/** @type {(rulebook: Rulebook, isWhite: boolean, how: string) => Ending} */
export const lossOf = (rulebook, isWhite, how) => [
  isWhite ? "0-1" : "1-0",
  `${sideName(rulebook, isWhite)} ${how}`,
];

/**
 * A new game with the rules and the start of another, and with these settings.
 * @type {(rulebook: Rulebook, model: Pick<Game, "variant" | "definition" | "tags" | "root">, settings: Settings) => Game}
 */
export function restarted(rulebook, { variant, definition, tags: former, root: start }, settings) {
  const { mode, strength, timeControl } = settings;
  let tags = withTag(former, "Date", today()).filter(([name]) => name !== "TimeControl");
  if (timeControl !== "-") tags = withTag(tags, "TimeControl", timeControl);
  for (const isWhite of [true, false])
    tags = withTag(tags, sideTag(isWhite), playerName(rulebook, settings, isWhite));
  const root = grow(null, { text: "", fen: start.fen }, start.count);
  const identity = { id: uniqueId(), revision: "", origin: null, isOwn: true, isSetUp: false };
  return { ...identity, variant, definition, mode, strength, timeControl, tags, root, head: root };
}

/**
 * A record is read with the tab's definition at hand, and may be of a game that owes it nothing.
 * @type {(definition: string, rulebook: Rulebook) => Promise<boolean>}
 */
async function isUsed(definition, { name: variant, armies }) {
  // Any pairing keeps the definition's armies on offer.
  const isPairing = armiesOf(variant, armies) !== null;
  const { sections } = await api.define(definition);
  return sections.some(({ name, isArmy }) => (isArmy ? isPairing : name === variant));
}

/** @type {(rules: import("../api.js").Rules, settings: Settings, fen?: string | null) => Promise<Game>} */
export async function newGame(rules, settings, fen = null) {
  const [rulebook, view] = await Promise.all([
    api.rulebook(rules),
    api.view(rules, { variant: rules.variant, fen, moves: [] }),
  ]);
  const start = fen !== null && view.fen !== rulebook.fen ? view.fen : null;
  const tags = start ? withTag(withTag(rulebook.tags, "FEN", start), "SetUp", "1") : rulebook.tags;
  const definition = rules.definition && (await isUsed(rules.definition, rulebook)) ? rules.definition : null;
  const root = grow(null, { text: "", fen: start }, countOf(view));
  return restarted(rulebook, { variant: rulebook.name, definition, tags, root }, settings);
}

/** @type {(rules: import("../api.js").Rules, fen: string | null) => Promise<Game>} */
export async function studyOf(rules, fen) {
  const game = await newGame(rules, STUDY, fen);
  return { ...game, isSetUp: game.root.fen !== null };
}

/**
 * A definition that the PGN carries comes before the one at hand.
 * @type {(pgn: string, atHand: string | null, origin?: string | null) => Promise<Game>}
 */
export async function gameOfPgn(pgn, atHand, origin = null) {
  const { variant, definition, tags, nodes } = await api.unfold(pgn, atHand);
  const game = await newGame({ variant, definition: definition ?? atHand }, STUDY, nodes[0]?.fen);
  const [root] = unpack(nodes, game.root.count);
  const [head, result] = [endOf(root), statedResult(tags)];
  if (result !== "*") head.ending = [result, ""];
  return { ...game, tags, isOwn: false, origin, root, head };
}

/** @type {(old: OldState) => Promise<{ game: Game, ply: Ply }>} */
export async function gameOfOldState(old) {
  const rules = { variant: old.game.variant, definition: null };
  const settings = { ...STUDY, mode: old.mode, strength: old.strength };
  const game = old.loaded
    ? await gameOfPgn(old.loaded.pgn, null)
    : await newGame(rules, settings, old.game.fen);
  if (!old.loaded) {
    const { history, outcome } = await api.view(rules, old.game);
    game.head = conclude(history.reduce(follow, game.root), outcome);
  }
  if (old.resigned)
    game.head.ending ??= lossOf(await api.rulebook(rules), old.resigned === "White", "resigns");
  return { game: { ...game, ...settings }, ply: pathTo(game.head)[old.ply] ?? game.head };
}
