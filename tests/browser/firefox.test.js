// The main flows in Firefox, over WebDriver BiDi. FIREFOX may name the browser.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import puppeteer from "puppeteer-core";
import { serveFiles } from "./files.js";
import { installProbe } from "./probe.js";
import { installed, NEEDS_SITE, pageAddress, SITE, startHosts, stopHosts } from "./server.js";

let browser;

before(async () => {
  await startHosts();
  const executablePath = process.env.FIREFOX ?? installed("firefox-esr", "firefox");
  browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
});

after(async () => {
  await browser?.close();
  await stopHosts();
});

/** A tab with helpers, which has a storage of its own unless a context is given. */
async function open(t, { context, at = pageAddress, isScripted = false } = {}) {
  const own = context ? null : await browser.createBrowserContext();
  const [page, errors] = [await (context ?? own).newPage(), []];
  page.on("pageerror", (error) => errors.push(error));
  t.after(async () => {
    await own?.close();
    assert.deepEqual(errors, []);
  });
  page.setDefaultTimeout(60_000);
  await page.setViewport({ width: 1280, height: 800 });
  if (isScripted) await page.evaluateOnNewDocument(installProbe, { isScripted, isStatic: Boolean(SITE) });
  const square = (name) => `[data-square="${name}"]`;
  const tab = {
    page,
    context: context ?? own,
    holds: (name, words) => page.waitForSelector(`${square(name)}[aria-label*="${words}"]`),
    sees: (selector, text) =>
      page.waitForFunction(
        (where, words) =>
          [...document.querySelectorAll(where)].some((node) => node.textContent.includes(words)),
        { polling: 50 },
        selector,
        text,
      ),
    press: (name) => page.locator(`button::-p-text(${JSON.stringify(name)})`).click(),
    over: (name) => page.hover(square(name)),
    async click(...names) {
      for (const name of names) await page.click(square(name));
    },
    async write(selector, text) {
      await page.$eval(selector, (box) => (box.focus(), box.select()));
      await page.keyboard.type(text);
    },
    async choose(variant, title) {
      await page.waitForSelector(`#variant [value="${variant}"]`);
      await page.select("#variant", variant);
      await page.waitForFunction((start) => document.title.startsWith(start), {}, title);
    },
  };
  await page.goto(at);
  await tab.holds("f2", "White King");
  return tab;
}

test("a game of Stations against Circlet is played, reloaded, resigned and listed", async (t) => {
  const { page, choose, click, sees, press } = await open(t);
  await choose("stations", "Stations");
  await click("b1", "b2");
  await page.click('#picker [data-move="b1b2b"]');
  await page.waitForSelector("#moves button:nth-of-type(2)");
  await page.reload();
  // Circlet may have captured the ship, so only the list is sure to show the move.
  await sees("#moves", "Fighter b1–b2, facing NE");
  await press("Resign");
  await sees("#card", "Circlet wins");
  await press("Past games");
  await sees(".past-game", "1 move · 0-1");
});

test("in blitz a dragged piece outlasts the reply, a premove fires, and a tab that is left waits", async (t) => {
  const { page, context, choose, click, over, holds, sees } = await open(t, { isScripted: true });
  const reply = async (text) => {
    await page.waitForFunction(() => globalThis.probe.search);
    await page.evaluate((move) => globalThis.probe.search.answer(move), text);
  };
  await choose("chess", "Chess");
  await page.select("#time-control", "180+2");
  await click("e2", "e4");
  await sees("#status", "thinking");
  await over("g1");
  await page.mouse.down();
  await over("f3");
  await reply("e7e5");
  await holds("f3", "move here");
  await page.mouse.up();
  await holds("f3", "White Knight");
  await click("f1", "c4");
  await reply("b8c6");
  await holds("c4", "White Bishop");
  await reply("g8f6");
  await page.waitForSelector("#bottom-player .clock.running");
  const second = await open(t, { context });
  await second.press("Continue");
  await second.holds("f6", "Black Knight");
  await sees("#status", "Paused");
});

test("a clock stands while its tab is really in the background", async (t) => {
  const { page, context, choose, click, holds } = await open(t);
  await page.select("#mode", "both");
  await page.select("#time-control", "180+2");
  await choose("chess", "Chess");
  await click("e2", "e4");
  await holds("e4", "White Pawn");
  await click("e7", "e5");
  await page.waitForSelector("#bottom-player .clock.running");
  await (await context.newPage()).bringToFront();
  await page.waitForFunction(() => document.hidden && !document.querySelector(".clock.running"), {
    polling: 50,
  });
  await page.bringToFront();
  await page.waitForSelector("#bottom-player .clock.running");
});

test("a PGN is opened, analysed and shared, and a position is set up", async (t) => {
  const { page, press, write, sees, holds, over } = await open(t);
  await press("FEN & PGN");
  await write("#pgn", "1. f3 e5 2. g4 Qh4# 0-1");
  await page.click("#load-pgn");
  await sees("#moves", "Qh4#");
  await press("Moves");
  for (const key of ["End", "ArrowLeft"]) await page.keyboard.press(key);
  await sees("#status", "2. g4");
  await page.click("#analyse");
  await sees("#lines li", "Qh4#");
  await page.click("#analyse");
  await press("FEN & PGN");
  await page.click("#link-game");
  await page.waitForSelector("#link", { visible: true });
  const link = await page.$eval("#link", ({ value }) => value);
  await press("Edit…");
  await over("palette Q");
  await page.mouse.down();
  await over("a4");
  await page.mouse.up();
  await holds("a4", "White Queen");
  const other = await open(t);
  await other.page.evaluate((hash) => (location.hash = hash), new URL(link).hash);
  await other.holds("g4", "White Pawn");
});

test("a game is invented, played, and offered in the next tab", async (t) => {
  const { page, context, press, write, sees, holds, click } = await open(t);
  await page.select("#mode", "both");
  await press("Invent");
  await write("#definition", "[mine:chess]");
  await sees("#status", "Inventing: mine");
  await page.select("#known-place", "q");
  await press("Insert");
  await holds("d1", "White Amazon");
  await press("Play it");
  await sees("#status", "White to move");
  await click("d1", "c3");
  await holds("c3", "White Amazon");
  await (await open(t, { context })).sees('#variant [label="Your inventions"]', "mine");
});

test("after one visit the static site plays offline, with its network", NEEDS_SITE, async (t) => {
  const host = await serveFiles(SITE);
  t.after(host.close);
  const { page, click, holds } = await open(t, { at: host.address });
  await click("a3", "a4");
  await page.waitForSelector("#moves button:nth-of-type(2)");
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null, { polling: 50 });
  host.close();
  await page.reload();
  await holds("f2", "White King");
  await click("b3", "b4");
  await page.waitForSelector("#moves button:nth-of-type(4)");
  assert.ok(await page.$("#notice[hidden]"));
});
