// An invention is kept, travels with its games, and can be made without knowing Betza.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { ask, open } from "./harness.js";
import { CIRCLET } from "./server.js";

const AMAZONS = '# "Größer" {als} 100% \\ [x]\n[amazons:chess]\ncustomPiece1 = q:QN\npieceNames = q:Amazon\n';
const CAMELS = "[camels:chess]\ncustomPiece1 = n:C\npieceNames = n:Camel\n";

const savedNames = (page) => page.locator('#variant [label="Your inventions"] option').allTextContents();

test("definitions are saved by name as they are typed, and can be played, downloaded and deleted", async (t) => {
  const first = await open(t);
  await first.press("Invent");
  await first.page.fill("#definition", "");
  await first.page.locator("#definition").pressSequentially(`# Humps\n${CAMELS}`);
  await first.page.fill("#definition", AMAZONS);
  for (const name of ["amazon", "a", "camels", "camels2"]) {
    await first.page.fill("#definition", AMAZONS.replace("amazons", name));
  }
  await first.page.close();

  const { page, press, holds, saved } = await open(t, { context: first.context });
  assert.deepEqual(await savedNames(page), ["camels", "camels2"]);
  await page.selectOption("#variant", { label: "camels" });
  await holds("b1", "White Camel");
  await press("Invent");
  assert.deepEqual(await saved("Download"), { name: "camels.ini", text: `# Humps\n${CAMELS}` });
  await press("Delete");
  assert.deepEqual(await savedNames(page), ["camels2"]);
  await press("Undo");
  assert.deepEqual(await savedNames(page), ["camels", "camels2"]);
});

test("Invent shows the text of the game on the board, and keeps an edit of it", async (t) => {
  const { page, press, holds, invent, type } = await open(t);
  await page.selectOption("#mode", "both");
  await invent(AMAZONS, "amazons");
  await type("e4");
  await invent(CAMELS, "camels");
  await press("Past games");
  await page.click(".past-game");
  await holds("d1", "White Amazon");
  await press("Invent");
  assert.equal(await page.inputValue("#definition"), AMAZONS);
  await page.fill("#definition", `${AMAZONS}castling = false\n`);
  await page.reload();
  await holds("e4", "White Pawn");
  await press("Invent");
  assert.match(await page.inputValue("#definition"), /castling = false/);
});

test("saved games carry their definitions to a fresh browser and to annotate", async (t) => {
  const { page, press, invent, type, saved } = await open(t);
  await page.selectOption("#mode", "both");
  await invent(CAMELS, "camels");
  await type("Nc4");
  await invent(AMAZONS, "amazons");
  await type("Qc3");
  await press("Past games");
  const { text } = await saved("Save all as PGN");
  const folder = mkdtempSync(join(tmpdir(), "circlet-pgn-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "games.pgn");
  writeFileSync(path, text);

  const fresh = await open(t);
  await fresh.load(Buffer.from(text));
  await fresh.holds("d1", "White Amazon");
  await fresh.page.selectOption("#games", { index: 1 });
  await fresh.holds("b1", "White Camel");
  assert.equal((await fresh.pgn()).trim(), text.slice(text.lastIndexOf("[Event ")).trim());
  await fresh.press("FEN & PGN");
  await fresh.page.selectOption("#games", { index: 0 });
  await fresh.holds("d1", "White Amazon");
  await fresh.press("Invent");
  assert.equal(await fresh.page.inputValue("#definition"), AMAZONS);

  const annotated = execFileSync(CIRCLET, ["annotate", "--depth", "1", path], {
    encoding: "utf8",
    stdio: "pipe",
  });
  assert.match(annotated, /VariantDefinition1[^]*1\. Qc3[^]*VariantDefinition1[^]*1\. Nc4/);
});

test("well-known pieces are inserted into a game and into an army", async (t) => {
  const { page, press, holds, sees } = await open(t);
  const insert = async (piece, place) => {
    await page.locator("#insert-piece:enabled").waitFor();
    await page.selectOption("#known-piece", piece);
    await page.selectOption("#known-place", { label: place });
    await press("Insert");
  };
  await press("Invent");
  await insert("Cannon", "for the Gryphon");
  await holds("a1", "White Cannon");
  await page.fill("#definition", "[mine:chess]\n\n[other:euchess]");
  await sees("#status", "Inventing: other");
  await insert("Zebra", "for the Knight");
  await holds("c2", "White Zebra");
  await page.selectOption("#section", "mine");
  await sees("#status", "Inventing: mine");
  await insert("Nightrider", "for the Knight");
  await insert("Amazon", "for the Queen");
  await insert("Wizard", "as a new piece");
  await sees("#notice", "write W and w in startFen");
  await sees("#invention", "Wizard (W)");
  await holds("b1", "White Nightrider");
  await holds("d8", "Black Amazon");
  await sees("#invention .rules", /promot.*Nightrider/);
  assert.equal(await page.locator("#problems .problem").count(), 0);

  await page.fill("#definition", "[mob:army]");
  await sees("#status", "Inventing: mob-fide");
  await insert("Champion", "for the rook");
  await insert("Dragon King", "for the rook");
  await holds("a1", "White Dragon King");
  await holds("a8", "Black Rook");
});

test("each well-known piece, and each example of the key, is sound Betza", async (t) => {
  const { page } = await open(t);
  const examples = (await page.locator("#notation dt").allTextContents()).flatMap((text) => text.split(" "));
  const { KNOWN_PIECES } = await page.evaluate(async () => ({
    ...(await import("./teach/known-pieces.js")),
  }));
  const moves = [...KNOWN_PIECES.map(([, betza]) => betza), ...examples];
  const text = moves.map((betza, index) => `[game${index}:chess]\ncustomPiece1 = x:${betza}\n`).join("");
  const { sections } = JSON.parse(await ask("define", text));
  assert.deepEqual(
    sections.map(({ problems }) => problems),
    moves.map(() => []),
  );
});

test("one mistake gets one error, which leads to its numbered line", async (t) => {
  const { page, press, sees } = await open(t);
  await press("Invent");
  await sees("#invention", "Gryphon");
  const example = await page.inputValue("#definition");
  for (const [sound, wrong] of [
    ["g:[F?R]", "g:[F?X]"],
    ["customPiece1", "customPeice1"],
    ["g:[F?R]", "[F?R]"],
  ]) {
    await page.fill("#definition", `${example.replace(sound, wrong)}[child:gryphons]`);
    await page.locator("#invention.stale").waitFor();
    assert.match((await page.locator("#problems li").allTextContents()).join("|"), /^line 3: [^|]*$/);
    await page.click("#problems button");
    const selected = (box) => box.value.slice(box.selectionStart, box.selectionEnd);
    assert.ok((await page.locator("#definition").evaluate(selected)).includes(wrong));
    assert.equal(await page.textContent("#line-numbers"), "1\n2\n3\n4\n5\n6\n7\n8\n9");
    await page.fill("#definition", example);
    await sees("#invention:not(.stale)", "Gryphon");
  }
});

test("a link starts an invented game against Circlet, in a browser that has never seen it", async (t) => {
  const { page, press, sees } = await open(t);
  await press("Invent");
  await page.fill("#definition", "[mine:crazyhouse]\ncustomPiece1 = q:QN\npieceNames = q:Amazon");
  await sees("#status", "Inventing: mine");
  await page.click("#link-invention");
  await page.locator("#invitation").waitFor();
  const link = await page.inputValue("#invitation");

  const guest = await open(t);
  await guest.page.goto(link);
  await guest.holds("d1", "White Amazon");
  await guest.click("d1", "c3");
  await guest.listed(2);
  await guest.page.reload();
  await guest.listed(2);
  await guest.page.goto(`${link}&side=black`);
  await guest.listed(1);
  await guest.press("FEN & PGN");
  await guest.press("Link to play this variant");
  await guest.page.locator("#link").waitFor();
  assert.equal(await guest.page.inputValue("#link"), link);
});
