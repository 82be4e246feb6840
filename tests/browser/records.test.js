// A record says what was played.

import assert from "node:assert/strict";
import { test } from "node:test";
import { movetext, open } from "./harness.js";
import { data, NEEDS_SERVER, startServer, stopServer } from "./server.js";

const CASUAL = "Circlet (Casual)";

test("settings for the next game leave the last one alone, finished or not", async (t) => {
  const { page, choose, type, reply, press, sees, stored, settled, listed } = await open(t, {
    isScripted: true,
  });
  await choose("chess");
  await type("e4");
  await reply("e7e5");
  for (const result of ["*", "0-1"]) {
    if (result !== "*") await press("Resign");
    for (const mode of ["watch", "both", "black"]) await page.selectOption("#mode", mode);
    await page.selectOption("#strength", { label: "Expert" });
    await page.selectOption("#time-control", { label: "3+2" });
    await page.locator("#for-next-game").waitFor();
    await settled();
    assert.equal(await page.evaluate(() => globalThis.probe.search), null);
    const [{ white, black, moves, result: kept }, ...others] = await stored();
    assert.deepEqual([white, black, moves, kept, others], ["You", CASUAL, "e4 e5", result, []]);
  }
  await press("New game");
  await listed(0);
  await sees("#top-player", "Circlet (Expert)");
  await press("Past games");
  await page.click(".past-game");
  await sees("#card", "Circlet wins");
  await sees("#top-player", CASUAL);
  assert.equal(await page.inputValue("#mode"), "black");
});

test("choosing settings leaves no game in the list, even when Circlet has moved", async (t) => {
  const { page, choose, reply, sees, stored } = await open(t, { isScripted: true });
  await choose("chess");
  for (const [list, label] of [
    ["#mode", "Black"],
    ["#strength", "Club"],
    ["#time-control", "3+2"],
    ["#mode", "Neither: watch"],
  ]) {
    await page.selectOption(list, { label });
    await sees("#moves", "New to this game?");
    await reply("e2e4");
  }
  await reply("e7e5");
  await page.selectOption("#mode", "white");
  await sees("#status", "Your move");
  await sees("#top-player", "Circlet (Club)");
  assert.deepEqual(await stored(), []);
});

test("a game that is won after stepping back or taking back is listed as won", async (t) => {
  const { page, choose, type, reply, press, sees, stored, pgn } = await open(t, { isScripted: true });
  const win = async () => {
    await type("e4");
    await reply("f7f6");
    await type("d4");
    await reply("g7g5");
    await type("Qh5#");
    await sees("#card", "You win");
    const [{ moves, result }] = await stored();
    assert.deepEqual([moves, result], ["e4 f6 d4 g5 Qh5#", "1-0"]);
  };
  await choose("chess");
  for (const isLost of [false, true]) {
    await type("f3");
    await reply("e7e5");
    if (isLost) {
      await type("g4");
      await reply("d8h4");
      await sees("#card", "Circlet wins");
    }
    await press("To the start");
    await sees("#status", "An earlier position");
    await win();
    assert.match(movetext(await pgn()), /^1\. e4 \(1\. f3 e5.*\) 1\.\.\. f6 .* 1-0$/);
    await press("New game");
    await sees("#moves", "New to this game?");
  }
  await type("a3");
  await reply("a7a6");
  await press("Take back");
  await page.locator("#take-back:disabled").waitFor();
  await win();
});

test("so is one between two people, who can undo that", async (t) => {
  const { study, type, press, sees, stored } = await open(t);
  await study("chess");
  await type("f3", "e5", "g4", "a6");
  await press("One move back");
  await sees("#status", "An earlier position");
  await type("Qh4#");
  await sees("#card", "Black wins");
  assert.equal((await stored())[0].result, "0-1");
  await press("Undo");
  const [{ moves, result }] = await stored();
  assert.deepEqual([moves, result], ["f3 e5 g4 a6", "*"]);
});

test("a result goes with the line that earned it, and Undo lasts until the next edit", async (t) => {
  const { page, paste, press, sees, pgn, listed, type } = await open(t);
  const whole = "1. e4 e5 2. Nf3 (2. f4) 2... Nc6 3. Bb5 1-0";
  await paste(`[Result "1-0"]\n\n${whole}`);
  await listed(6);
  await press("Moves");
  await press("2. f4");
  await press("Make main line");
  assert.match(await pgn(), /\[Result "\*"\][^]*2\. f4 \(2\. Nf3 Nc6 3\. Bb5\) \*/);
  await press("Undo");
  assert.equal(movetext(await pgn()), whole);

  await press("Nc6");
  await sees("#status", "Nc6");
  await press("Annotate");
  await press("Delete from here");
  await listed(4);
  for (const name of ["Flip", "To the start", "Rules", "Past games"]) await press(name);
  await sees(".past-game", "2 moves · unfinished");
  await press("Stations");
  await listed(0);
  await press("Undo");
  await listed(6);
  assert.equal(movetext(await pgn()), whole);

  await sees("#status", "Nc6");
  await press("Delete from here");
  await listed(4);
  await type("d6");
  assert.ok(await page.isHidden("#undo"));
});

test("no game can be started from a position that has ended", async (t) => {
  const { page, study, setUp, sees, stored } = await open(t);
  await study("chess");
  await setUp("7k/6Q1/6K1/8/8/8/8/8 b - - 0 1");
  await sees("#status", "White mates");
  await page.selectOption("#mode", "white");
  assert.ok(await page.isDisabled("#play-from-here"));
  assert.ok(await page.isHidden("#card"));
  assert.equal((await stored()).length, 1);
});

test("a mate that is made while the server is away is recorded", NEEDS_SERVER, async (t) => {
  const { page, study, type, click, listed, stored } = await open(t);
  await study("chess");
  await type("f3", "e5", "g4");
  await stopServer();
  try {
    await click("d8", "h4");
    await listed(4);
    assert.equal((await stored())[0].result, "0-1");
    await page.close();
  } finally {
    await startServer();
  }
});

test("a deleted game stays deleted, through a reload and in every tab", async (t) => {
  const first = await open(t);
  await first.study("chess");
  await first.type("e4");
  const [second, asleep] = [
    await open(t, { context: first.context }),
    await open(t, { context: first.context }),
  ];
  for (const tab of [second, asleep]) {
    await tab.press("Continue");
    await tab.listed(1);
  }
  const address = asleep.page.url();
  await asleep.page.goto(`${address}icon.svg`);
  await first.press("Past games");
  await first.page.click("#past .close");
  await second.sees("#undo", "deleted in another tab");
  await asleep.page.goto(address);
  for (const tab of [first, second, asleep]) {
    await tab.page.reload();
    await tab.sees("#moves", "New to this game?");
  }
  assert.deepEqual(await first.stored(), []);
});

test("comments on a game of a file are there on coming back, and the original is on offer", async (t) => {
  const { page, load, press, sees, stored, pgn } = await open(t);
  const file = Buffer.from('[White "Ann"]\n\n1. e4 *\n\n[White "Bo"]\n\n1. d4 *\n');
  await load(file);
  await sees("#bottom-player", "Ann");
  await press("Moves");
  await press("Annotate");
  await page.fill("#comment", "Mine");
  await press("FEN & PGN");
  for (const [index, name] of ["Bo", "Ann"].entries()) {
    await page.selectOption("#games", { index: 1 - index });
    await sees("#bottom-player", name);
  }
  await page.locator("#notice", { hasText: "as you left it" }).waitFor();
  assert.equal(movetext(await pgn()), "{Mine} 1. e4 *");
  await press("Stations");
  await sees("#status", "Your move");
  await page.reload();
  await sees("#status", "Your move");
  await load(file);
  await sees("#bottom-player", "Ann");
  assert.equal(movetext(await pgn()), "{Mine} 1. e4 *");
  assert.equal((await stored()).length, 2);
  await press("FEN & PGN");
  await page.selectOption("#games", { index: 0 });
  await press("Open the original");
  await page.locator("#moves .comment").waitFor({ state: "detached" });
});

test("a stopped review says that it is partial, and a finished one survives a reload", async (t) => {
  const { page, study, type, press, sees } = await open(t);
  await study("chess");
  await type("f3", "e5", "g4", "Qh4#");
  await page.evaluate(() => {
    // The first review gets two scores, and then hears nothing more.
    const { fetch } = globalThis;
    const line = (ply) =>
      `${JSON.stringify({ kind: "evaluation", ply, score: { centipawns: -900, text: "" } })}\n`;
    const start = (output) => output.enqueue(new TextEncoder().encode(line(4) + line(3)));
    globalThis.fetch = async (url, options) => {
      if (!url.endsWith("review")) return fetch(url, options);
      globalThis.fetch = fetch;
      return new Response(new ReadableStream({ start }));
    };
  });
  await press("Review");
  await press("Stop (25%)");
  await sees("#faults", "Partial review: 1 of 4 half-moves");
  await page.reload();
  await sees("#faults", "Partial review");
  await press("Review");
  await sees("#faults", /White.*1 blunder/);
  await sees("#review", "Review");
  const shown = () => Promise.all([page.textContent("#faults"), page.getAttribute("#graph .area", "d")]);
  const before = await shown();
  assert.doesNotMatch(before[0], /Partial/);
  await page.reload();
  await sees("#faults", "1 blunder");
  assert.deepEqual(await shown(), before);
});

test("a PGN without a Variant tag is chess, unless it fits only the game on the board", async (t) => {
  const { choose, paste, load, listed, game, sees } = await open(t);
  await choose("atomic");
  await paste("1. e4 e5 2. Nf3 *");
  await listed(3);
  assert.equal((await game()).variant, "chess");
  await choose("euchess");
  await load(Buffer.from("1. f5 f6 *"));
  await listed(2);
  assert.equal((await game()).variant, "euchess");
  await paste("1. f5 f6 2. Kj9 *");
  await sees("#error", "move 2 of White");
});

test("every game that the page stored in format 2 opens whole", async (t) => {
  const { page, press, sees, pgn, stored, game, settled } = await open(t);
  const fixture = JSON.parse(data("version-2/page.json"));
  await page.evaluate((stores) => {
    for (const name of ["localStorage", "sessionStorage"]) Object.assign(globalThis[name], stores[name]);
  }, fixture);
  await page.reload();
  await sees("#status", "1… e5");
  await sees("#top-player", "White");
  await press("Invent");
  assert.equal(await page.textContent("#saved option:checked"), "amazons");

  const before = await stored();
  assert.equal(before.length, Object.keys(fixture.pgns).length);
  const tagsOf = (text) => text.match(/^\[(?!VariantDefinition|Result)\w+ ".*"\]$/gm).sort();
  for (const { id } of before) {
    await press("Past games");
    await page
      .locator(".past-game")
      .nth((await stored()).findIndex((other) => other.id === id))
      .click();
    while ((await game()).id !== id) await settled();
    const [written, expected] = [await pgn(), fixture.pgns[id]];
    // One game was left before its mate had been noted.
    assert.equal(movetext(written), movetext(expected).replace("Qh4# *", "Qh4# {Black mates} 0-1"));
    assert.deepEqual(tagsOf(written), tagsOf(expected));
  }
  assert.equal((await stored()).length, before.length);
});
