// Moves, keys and outages that could cut a game short.

import assert from "node:assert/strict";
import { test } from "node:test";
import { movetext, open } from "./harness.js";
import { NEEDS_SERVER, startServer, stopServer } from "./server.js";

const MAIN_LINE = "#moves > button";

/** The inventor's game, with the position after so many plies on the board. */
async function inGameOf1998(t, plies) {
  const tab = await open(t);
  await tab.loadGameOf1998();
  await tab.page
    .locator(MAIN_LINE)
    .nth(plies - 1)
    .click();
  await tab.page.locator(`${MAIN_LINE}[aria-current]`).waitFor();
  return tab;
}

async function assertWhole({ page, pgn }) {
  assert.equal(await page.locator(MAIN_LINE).count(), 84);
  assert.match(await pgn(), /\[Black "[^"]*Cetina[^"]*"\][^]*\[Result "0-1"\][^]*Mh2#\s+0-1/);
}

test("a trial move is a variation, which can be promoted, deleted and brought back", async (t) => {
  const tab = await inGameOf1998(t, 2);
  const { page, type, sees, press, listed, pgn } = tab;
  await sees("#status", "An earlier position");
  await type("a4", "a7");
  await sees("#status", "A variation");
  await assertWhole(tab);
  await press("Promote");
  assert.match(movetext(await pgn()), /2\. a4 \(2\. .*Mh2#\) 2\.\.\. a7 \*$/);
  await page.locator(MAIN_LINE).nth(2).click();
  await sees("#status", "2. a4");
  await press("Annotate");
  await press("Delete from here");
  await listed(84);
  await press("Undo");
  await sees("#status", "2. a4");
  await listed(86);
  await press("Delete from here");
  await listed(84);
  await assertWhole(tab);
});

test("taking back and an engine's line leave an opened game whole", async (t) => {
  const tab = await inGameOf1998(t, 40);
  const { page, press, sees } = tab;
  await press("Take back");
  await sees("#status", "Black to move");
  await page.check("#analyse");
  await sees("#depth", /depth ([4-9]|\d\d)/);
  await page.locator("#lines li div button").nth(1).click();
  await sees("#status", "Preview: 21.");
  await page.keyboard.press("ArrowRight");
  await sees("#status", "Preview: 21…");
  await page.keyboard.press("Escape");
  await sees("#status", "Black to move");
  assert.equal(await page.locator("#moves button").count(), 84);
  await assertWhole(tab);
});

test("a finished game cannot be resigned", async (t) => {
  const { page, paste, sees, press } = await open(t);
  await paste('[Result "1/2-1/2"]\n\n1. e5 e6 1/2-1/2');
  await sees("#status", "An earlier position");
  assert.ok(await page.isDisabled("#resign"));
  await press("To the end");
  await sees("#status", "The game ended 1/2-1/2");
  assert.ok(await page.isDisabled("#resign"));
});

test("a move that was taken back stays as a variation", async (t) => {
  const { study, type, press, pgn, sees } = await open(t);
  await study("chess");
  await type("e4", "e5");
  await press("Take back");
  await sees("#status", "Black to move");
  await type("c5");
  assert.equal(movetext(await pgn()), "1. e4 c5 (1... e5) *");
});

test("after the dropdown and the mouse, keys act on the game", async (t) => {
  const { page, study, click, listed, holds, sees } = await open(t);
  await study("chess");
  await page.focus("#variant");
  await click("e2", "e4");
  await holds("e4", "White Pawn");
  for (const [back, forward] of [
    ["ArrowLeft", "End"],
    ["Home", "Space"],
  ]) {
    await page.keyboard.press(back);
    await holds("e2", "White Pawn");
    await page.keyboard.press(forward);
    await sees("#status", "Black to move");
  }
  await listed(1);
  assert.equal(await page.inputValue("#variant"), "chess");
});

test("keys pass over a list that has the focus, and a button that was clicked", async (t) => {
  const { page, study, type, press, sees, listed } = await open(t);
  await study("chess");
  await type("e4", "e5", "Nf3");
  await page.focus("#variant");
  await page.keyboard.press("ArrowLeft");
  await sees("#status", "1… e5");
  await page.keyboard.press("End");
  await sees("#status", "2. Nf3");
  await press("Annotate");
  await press("Delete from here");
  await listed(2);
  for (const [key, shown] of [
    ["ArrowUp", "An earlier position"],
    ["Space", "1. e4"],
    ["ArrowDown", "1… e5"],
  ]) {
    await page.keyboard.press(key);
    await sees("#status", shown);
  }
  await press("Undo");
  await listed(3);
  assert.equal(await page.inputValue("#variant"), "chess");
});

test("a search that is refused says why, and can be tried again", async (t) => {
  const { page, click, sees, press, listed } = await open(t);
  await page.route("**/api/search", (route) => route.fulfill({ status: 429, body: "too busy" }));
  await click("a3", "a4");
  await sees("#error", "Too busy");
  await page.unroute("**/api/search");
  await press("Try again");
  await listed(2);
});

test("the game goes on when the server comes back in mid-search", NEEDS_SERVER, async (t) => {
  const { page, click, listed, sees, pgn } = await open(t);
  await page.selectOption("#strength", { label: "Its best, 5 s a move" });
  await Promise.all([page.waitForResponse("**/api/search"), click("a3", "a4")]);
  await stopServer();
  await page.locator("#offline").waitFor();
  await sees("#status", "Waiting for the server");
  assert.equal(movetext(await pgn()), "1. a4 *");
  await startServer();
  await listed(2);
  await sees("#status", "Your move");
  assert.ok(await page.isHidden("#offline"));
});

test("nested variations, comments, glyphs and tags survive PGN, a reload and a link", async (t) => {
  const { page, load, paste, pgn, listed, press, context } = await open(t);
  const moves =
    "{Before <b>all</b>} 1. e4 $1 {Best by test [%cal Gd2d4]} ({Or} 1. d4 d5 (1... Nf6 2. c4 $14 " +
    "(2. Bg5 $5 {Trompowsky})) 2. c4) (1. c4) 1... e5 2. Nf3 (2. -- Qh4) 2... Nc6 $6 1-0";
  const tags = '[White "Ann \\"Ä\\" O\'Neil"]\n[Result "1-0"]\n[Annotator "Bo"]\n[ECO "C44"]\n';
  await load(Buffer.from(`${tags}\n${moves}`));
  await listed(13);
  const written = await pgn();
  assert.equal(movetext(written), moves);
  for (const tag of tags.trim().split("\n")) assert.ok(written.includes(tag), tag);
  await press("Stations");
  await listed(0);
  await paste(written);
  await listed(13);
  await page.reload();
  await listed(13);
  assert.equal(await pgn(), written);
  await press("FEN & PGN");
  await press("Copy a link to the game");
  await page.locator("#link").waitFor();
  const other = await open(t, { context });
  await other.page.goto(await page.inputValue("#link"));
  await other.listed(13);
  assert.equal(await other.pgn(), written);
});
