// Games with drops and with other goals.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { movetext, open } from "./harness.js";
import { SITE, startServer, stopServer } from "./server.js";

test("a game of crazyhouse: captures go to the hand, and come back by click, drag and typing", async (t) => {
  const { page, study, type, click, holds, square, pgn, paste, listed, press } = await open(t);
  await study("crazyhouse");
  await type("e4", "d5", "exd5", "Qxd5", "Nc3", "Qxg2", "Bxg2");
  await holds("p@", "Black Pawn, 2 in hand");
  await click("p@");
  await holds("e4", "move here");
  assert.equal(
    await page
      .locator('[data-square="g1"][aria-label*="here"], [data-square="d1"][aria-label*="here"]')
      .count(),
    0,
  );
  await click("e4");
  await holds("p@", "1 in hand");
  await square("Q@").dragTo(square("h5"));
  await holds("h5", "White Queen");
  await type("P@g6");
  const written = await pgn();
  assert.match(movetext(written), /4\. Bxg2 P@e4 5\. Q@h5 P@g6 \*$/);
  await press("Euchess");
  await listed(0);
  await paste(written);
  await listed(10);
  await press("To the end");
  await page.reload();
  await holds("g6", "Black Pawn");
  await holds("P@", "White Pawn, 1 in hand");
});

test("a promoted pawn is marked, and a premoved drop is played", async (t) => {
  const { page, study, setUp, holds, click, sees } = await open(t);
  await study("crazyhouse");
  await setUp("4k3/8/8/8/8/8/PP6/K5Q~1[N] b - - 0 1");
  await holds("g1", "White Queen (promoted)");
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/api/search", (route) => released.then(() => route.continue()));
  await page.selectOption("#mode", "white");
  await sees("#status", "thinking");
  await click("N@", "c3");
  release();
  await holds("c3", "White Knight");
});

test("in shogi the picker offers promotion, and the editor fills a hand", async (t) => {
  const { page, study, click, holds, press, sees } = await open(t);
  await study("shogi");
  await click("c3", "c4");
  await holds("c4", "White Pawn");
  await click("g7", "g6");
  await holds("g6", "Black Pawn");
  await click("b2", "h8");
  assert.equal(await page.locator("#picker button").count(), 2);
  await page.click('#picker [data-move="b2h8+"]');
  await holds("h8", "(promoted Bishop)");
  await press("FEN & PGN");
  await press("Edit…");
  await page.getByLabel("Black Gold General in hand").fill("2");
  await page.keyboard.press("Tab");
  await sees("#editor-verdict", /\+B.*\[Bgg\] b/);
  await press("Study it");
  await sees("#status", "Black to move");
  await holds("g@", "2 in hand");
});

test("goal squares are marked and win", async (t) => {
  const { study, setUp, holds, click, sees, press } = await open(t);
  await study("kingofthehill");
  await holds("d4", "White’s goal, Black’s goal");
  await setUp("k7/8/8/8/8/4K3/8/8 w - - 0 1");
  await holds("e3", "White King");
  await click("e3", "e4");
  await sees("#card", "White wins");

  await press("Rules");
  await sees(".rules", "Bringing a King to d4, e4, d5 or e5 wins.");
});

test("the evaluation knows a side that has won on its own turn", async (t) => {
  const { page, study, setUp, holds, click, sees, press } = await open(t);
  await study("antichess");
  await setUp("8/8/8/8/8/8/1r6/1N6 b - - 0 1");
  await holds("b2", "Black Rook");
  await click("b2", "b1");
  await sees("#card", "White wins");
  await press("Moves");
  await page.check("#analyse");
  await page.locator('#bar[aria-label*="#"]').waitFor();
  assert.equal(await page.locator("#bar-white").evaluate((node) => node.style.height), "100%");
});

test("checks are counted down, and the piece in check is the one marked", async (t) => {
  const { study, type, sees, holds, setUp } = await open(t);
  await study("3check");
  await type("e4", "f5", "Qh5+");
  await sees("#bottom-player", "2 checks to give");
  await sees("#top-player", "3 checks to give");
  await study("coregal");
  await setUp("k2r4/8/8/8/8/8/7q/1K1Q4 w - - 0 1");
  await holds("d1", "in check");
});

test("a pass is a button and a word, and survives PGN", async (t) => {
  const { page, press, sees, type, pgn, paste, listed } = await open(t);
  assert.ok(await page.isHidden("#pass"));
  await page.selectOption("#mode", "both");
  await press("Invent");
  await page.fill("#definition", "[idle:chess]\npass = true");
  await sees("#status", "Inventing: idle");
  await press("Play it");
  await press("Pass");
  await sees("#status", "Black to move");
  await type("e5", "Pass");
  const written = await pgn();
  await press("New game");
  await listed(0);
  await paste(written);
  await listed(3);
  await press("Moves");
  await sees("#moves", "Passe52.Pass");
});

test("an army from the page plays the others, and one from the server's file is on offer", async (t) => {
  const { page, press, sees, holds, click, listed } = await open(t);
  await press("Invent");
  await page.fill("#definition", "[amazons:army]\nqueen = a:QN\npieceNames = a:Amazon");
  await holds("d1", "White Amazon");
  await press("Play it");
  await sees("#bottom-player", "YouAmazons");
  await click("d1", "c3");
  await listed(2);
  await page.selectOption("#white-army", "slippers");
  await holds("d1", "White Oracle");
  await page.reload();
  await page.selectOption("#black-army", "amazons");
  await holds("d8", "Black Amazon");
  await press("Euchess");
  await holds("f2", "White King");

  if (SITE) return;
  await stopServer();
  await startServer("--variant-file", fileURLToPath(new URL("../data/armies.ini", import.meta.url)));
  await page.reload();
  await page.selectOption("#variant", { label: "Different Armies" });
  await page.selectOption("#black-army", "riders");
  await sees("#top-player", "Riders");
  await holds("b8", "Black Nightrider");
  const loaded = page.locator('#variant [label="From variant files"] option');
  assert.deepEqual(await loaded.allTextContents(), ["Bound-hill"]);
});

test("the games are listed by family, the main ones first, and found by a part of their name", async (t) => {
  const { page, holds, sees } = await open(t);
  await page.locator('#variant optgroup [value="xiangqi"]').waitFor({ state: "attached" });
  const titles = await page.locator("#variant option").allTextContents();
  assert.deepEqual(titles.slice(0, 3), ["Euchess", "Different Armies", "Stations"]);
  await page.fill("#find", "MINI xia");
  await page.press("#find", "Enter");
  await holds("d1", "Red General");
  assert.equal(await page.inputValue("#variant"), "minixiangqi");
  await page.fill("#find", "go moku");
  await page.press("#find", "Enter");
  await sees("#error", "in its name");
});
