// Keeps every game in the browser, and in each tab the one that it shows.

import { uniqueId } from "../dom.js";
import { lasting, ofTab, put, read, remember } from "../stores.js";
import { isBegun } from "./record.js";
import { listed, pack, unpack } from "./tree.js";

const [GAME_PREFIX, SPENT_PREFIX] = ["circlet.game.", "circlet.spent."];
const [TAB_GAME, TAB_PLACE, FORMAT_1] = ["circlet.tab.game", "circlet.tab.place", "circlet.1"];

/** @param {unknown} value */
const isText = (value) => typeof value === "string";

/** @param {unknown} value */
const areTexts = (value) => Array.isArray(value) && value.every(isText);

/** @type {(value: unknown, test: (item: any) => boolean) => boolean} */
const isListOf = (value, test) => Array.isArray(value) && value.every(test);

/**
 * One damaged game must not keep the others from being listed.
 * @type {(stored: any) => boolean}
 */
const isWhole = (stored) =>
  areTexts([stored?.id, stored?.variant, stored?.mode, stored?.timeControl, stored?.definition ?? ""]) &&
  [stored.firstCount, stored.strength, new Date(stored.changed).getTime()].every(Number.isInteger) &&
  isListOf(stored.tags, (tag) => areTexts(tag) && tag.length === 2) &&
  isListOf(
    stored.plies,
    (ply) =>
      isText(ply?.text) &&
      [ply.preface, ply.comments, ply.ending].every((texts) => areTexts(texts ?? [])) &&
      isListOf(ply.glyphs ?? [], Number.isInteger) &&
      (!ply.review || Number.isFinite(ply.review.centipawns)),
  );

/** @type {(game: Game) => PackedGame} */
export function packed({ root, head, ...others }) {
  const plies = listed(root);
  const place = { firstCount: root.count, head: plies.indexOf(head) };
  return { ...others, ...place, plies: pack(plies), changed: Date.now() };
}

/** @type {(stored: PackedGame) => Game} */
export function unpacked(stored) {
  const { id, revision, variant, definition, tags, isOwn, mode, strength, timeControl } = stored;
  const { isSetUp = false, origin = null } = stored;
  const plies = unpack(stored.plies, stored.firstCount);
  const tree = { root: plies[0], head: plies[stored.head] ?? plies[0] };
  return {
    id,
    revision,
    variant,
    definition,
    tags,
    isOwn,
    mode,
    strength,
    timeControl,
    isSetUp,
    origin,
    ...tree,
  };
}

/** @param {string} key */
export const isGameKey = (key) => key.startsWith(GAME_PREFIX);

const gameKeys = () => Object.keys(lasting ?? {}).filter(isGameKey);

/** Damaged ones included. */
export const storedCount = () => gameKeys().length;

/**
 * The last changed first.
 * @returns {PackedGame[]}
 */
export const pastGames = () =>
  gameKeys()
    .map((key) => read(lasting, key))
    .filter(isWhole)
    .sort((first, second) => second.changed - first.changed);

/** @param {PackedGame} stored */
const contentOf = ({ variant, definition, tags, plies }) =>
  JSON.stringify([variant, definition, tags, plies]);

/** @param {PackedGame} stored */
export function shelve(stored) {
  if (!lasting) throw new Error("the browser lets this page store nothing: save this game as PGN");
  if (!put(lasting, GAME_PREFIX + stored.id, JSON.stringify(stored))) {
    throw new Error("the browser's storage is full: save this game as PGN, or delete past games");
  }
}

/** @param {string} id */
export function discard(id) {
  for (const prefix of [GAME_PREFIX, SPENT_PREFIX]) lasting?.removeItem(prefix + id);
}

/** @type {(id: string) => PackedGame | null} */
export function storedGame(id) {
  const stored = read(lasting, GAME_PREFIX + id);
  return isWhole(stored) ? stored : null;
}

/** Whether a game was in the list, and has been taken out. @param {Pick<Game, "id" | "revision">} game */
export const isDeleted = ({ id, revision }) => revision !== "" && lasting?.getItem(GAME_PREFIX + id) === null;

/** The stored version, if another tab has changed it. @param {Pick<Game, "id" | "revision">} game */
export function newerThan({ id, revision }) {
  const stored = storedGame(id);
  return stored && stored.revision !== revision ? stored : null;
}

/**
 * Puts a game in the list. If another tab has changed it in the same moment, both versions stay.
 * @param {Game} game
 */
export function keep(game) {
  const now = packed(game);
  const isSame = (/** @type {PackedGame} */ other) => contentOf(other) === contentOf(now);
  // A record that is opened twice is one game.
  const isOpened = !game.revision && (!game.isOwn || game.isSetUp);
  const old = isOpened ? pastGames().find(isSame) : storedGame(game.id);
  if (!old && !isOpened && !game.revision && !isBegun(game)) return;
  const next = { ...now, revision: uniqueId() };
  if (old && isSame(old)) {
    const revision = old.head === now.head ? old.revision : next.revision;
    Object.assign(next, { id: old.id, changed: old.changed, revision, origin: now.origin ?? old.origin });
  } else if (old && old.revision !== game.revision) {
    next.id = uniqueId();
  }
  shelve(next);
  Object.assign(game, { id: next.id, revision: next.revision });
  if (game.head.ending) lasting?.removeItem(SPENT_PREFIX + game.id);
}

/**
 * The time that has gone on a move is apart from its game, which would be too large to write at each tick.
 * @param {{ id: string, name: string, spent: number }} turn
 */
export const keepSpent = ({ id, name, spent }) =>
  put(lasting, SPENT_PREFIX + id, JSON.stringify({ name, spent }));

/** @type {(id: string, name: string) => number | null} */
export function spentOn(id, name) {
  const stored = read(lasting, SPENT_PREFIX + id);
  return stored?.name === name && Number.isFinite(stored.spent) ? stored.spent : null;
}

/** The tab's own copy also holds a game that is not in the list. @param {Game} game */
export const keepInTab = (game) => remember(TAB_GAME, packed(game));

/** @type {(scene: Scene, ply: Ply) => void} */
export const keepPlace = ({ game, isFlipped, isAnalysing, isPaused }, ply) =>
  remember(TAB_PLACE, { isFlipped, isAnalysing, isPaused, ply: listed(game.root).indexOf(ply) });

/**
 * What the tab showed before a reload, as the list has it now.
 * @returns {{ game: Game, ply: Ply, display: Display } | null}
 */
export function tabGame() {
  const [own, place] = [read(ofTab, TAB_GAME), read(ofTab, TAB_PLACE)];
  if (!isWhole(own) || isDeleted(own)) return null;
  const newer = newerThan(own);
  const game = unpacked(newer ?? own);
  const display = {
    isFlipped: Boolean(place?.isFlipped),
    isAnalysing: Boolean(place?.isAnalysing),
    isPaused: Boolean(place?.isPaused || newer),
  };
  return { game, ply: (!newer && listed(game.root)[place?.ply]) || game.head, display };
}

/** @returns {OldState | null} */
export const oldState = () => read(ofTab, FORMAT_1);

export const dropOldState = () => ofTab?.removeItem(FORMAT_1);
