// Drives the page in headless Chromium. CHROMIUM may name the browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { installProbe } from "./probe.js";
import { data, installed, pageAddress, serverAddress, SITE, startHosts, stopHosts } from "./server.js";

export const GAME_OF_1998 = data("euchess-1998.pgn");
/** Generous, since nothing waits this long unless it fails. */
const TIMEOUT = Number(process.env.TIMEOUT ?? 60_000);

let browser;

before(async () => {
  await startHosts();
  const executablePath = process.env.CHROMIUM ?? installed("chromium-headless-shell", "chromium");
  browser = await chromium.launch({ executablePath });
});

after(async () => {
  await browser?.close();
  await stopHosts();
});

/** The text of a route's answer. A body that is not text is sent as JSON. */
export async function ask(path, body, definition) {
  const key = definition && { "Circlet-Definition": JSON.parse(await ask("define", definition)).key };
  const response = await fetch(`${serverAddress}api/${path}`, {
    method: body ? "POST" : "GET",
    headers: { "Content-Type": "application/json", ...key },
    body: typeof body === "string" ? body : JSON.stringify(body),
  });
  assert.equal(response.status, 200);
  return response.text();
}

/** The moves of a PGN, on one line. */
export const movetext = (pgn) => pgn.slice(pgn.indexOf("\n\n")).replace(/\s+/g, " ").trim();

/** What a stored game says: its players, all its moves, and the moves and the result of its main line. */
function summary({ id, variant, definition, isOwn, tags, plies }) {
  const line = [0];
  for (const [index, { parent }] of plies.entries())
    if (index > 0 && parent === line.at(-1)) line.push(index);
  const [root, ...main] = line.map((index) => plies[index]);
  const [result, reason] = plies[line.at(-1)].ending ?? root.ending ?? ["*"];
  const { White: white, Black: black } = Object.fromEntries(tags);
  return {
    ...{ id, definition, isOwn, white, black, result, reason },
    moves: main.map(({ text, san = text }) => san).join(" "),
    line: { variant, fen: root.fen, moves: main.map(({ text }) => text) },
    tree: plies.map(({ parent, text }) => `${parent}>${text}`).join(" "),
  };
}

async function newContext({ isScripted = false, isTimeFake = false, isProbed = true, ...options }) {
  const context = await browser.newContext({ serviceWorkers: "block", ...options });
  context.setDefaultTimeout(TIMEOUT);
  if (isProbed) await context.addInitScript(installProbe, { isScripted, isStatic: Boolean(SITE) });
  if (isTimeFake) {
    await context.clock.install();
    await context.clock.pauseAt(Date.now() + 3_600_000);
  }
  return context;
}

/**
 * A tab with helpers, in a browser of its own unless a context is given. A script error fails the test.
 * With `isScripted` the test makes Circlet's moves, and with `isTimeFake` time passes only by `elapse`.
 */
export async function open(t, { context, at = pageAddress, ...options } = {}) {
  const own = context ? null : await newContext(options);
  const [page, errors] = [await (context ?? own).newPage(), []];

  page.on("pageerror", (error) => errors.push(error));
  t.after(async () => {
    await own?.close();
    assert.deepEqual(errors, []);
  });
  const square = (name) => page.locator(`[data-square="${name}"]`);
  const tab = {
    page,
    context: page.context(),
    square,
    sees: (selector, text) => page.locator(selector, { hasText: text }).first().waitFor(),
    holds: (name, words) => square(name).and(page.getByLabel(words)).waitFor(),
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    /** Waits until the list has so many moves, those of variations included. */
    listed: (count, options) =>
      page.waitForFunction(
        (wanted) => document.querySelectorAll("#moves button").length === wanted,
        count,
        options,
      ),
    async click(...names) {
      for (const name of names) await square(name).click();
    },
    /** Types moves, each once the last is on the board. */
    async type(...moves) {
      for (const move of moves) {
        await page.fill("#move", move);
        await page.press("#move", "Enter");
        await tab.sees("#moves [aria-current]", move);
      }
    },
    /** Starts a game in which one moves both sides. */
    async study(variant) {
      await page.selectOption("#mode", "both");
      await tab.choose(variant);
    },
    async choose(variant) {
      const { id } = await tab.game();
      await page.selectOption("#variant", variant);
      await page.waitForFunction((old) => !sessionStorage.getItem("circlet.tab.game").includes(old), id);
    },
    async invent(definition, name) {
      await tab.press("Invent");
      await page.fill("#definition", definition);
      // The panel waits for a pause in the typing, but not when it is opened.
      await tab.press("Invent");
      await tab.sees("#status", `Inventing: ${name}`);
      await tab.press("Play it");
      await page.locator("#invent-panel").waitFor({ state: "hidden" });
    },
    /** The tab's game, as it is stored. */
    game: () => page.evaluate(() => JSON.parse(sessionStorage.getItem("circlet.tab.game"))),
    /** The list of past games, the last changed first. */
    async stored() {
      const entries = await page.evaluate(() => Object.entries(localStorage));
      const games = entries
        .filter(([key]) => key.startsWith("circlet.game."))
        .map(([, text]) => JSON.parse(text));
      return games.sort((first, second) => second.changed - first.changed).map(summary);
    },
    /** Presses a button that saves a file. */
    async saved(name) {
      const [download] = await Promise.all([page.waitForEvent("download"), tab.press(name)]);
      return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
    },
    /** Waits until no request has been in flight for a few looks. Searches do not count. */
    async settled() {
      for (let looks = 0; looks < 3;) {
        await sleep(5);
        looks = (await page.evaluate(() => globalThis.probe.requests)) > 0 ? 0 : looks + 1;
      }
    },
    thinking: () => page.waitForFunction(() => globalThis.probe.search !== null),
    /** Ends Circlet's search with a move. */
    async answer(move) {
      await tab.thinking();
      await page.evaluate((text) => globalThis.probe.search.answer(text), move);
    },
    /** The same, and waits until the move is on the board. */
    async reply(move) {
      await tab.thinking();
      // A premove may follow at once, so the board itself might never be seen with this move as its last.
      await page.evaluate(async (text) => {
        const [{ scene, watch }, { probe }] = [await import("./game/state.js"), globalThis];
        const [{ count }, reply] = [scene().game.head, (probe.reply = { isShown: false })];
        watch(({ ply }) => (reply.isShown ||= ply.count > count));
        probe.search.answer(text);
      }, move);
      await page.waitForFunction(() => globalThis.probe.reply.isShown);
    },
    /** Lets fake time pass, in steps too short to look like sleep, with the server answering at once. */
    async elapse(milliseconds) {
      for (let left = milliseconds; left > 0; left -= 1000) {
        await page.clock.fastForward(Math.min(left, 1000));
        for (const each of page.context().pages())
          await each.evaluate(() => Promise.all(globalThis.probe.pings.splice(0)).then(() => {}));
      }
    },
    hide: (isHidden) => page.evaluate((wanted) => globalThis.probe.hide(wanted), isHidden),
    async setUp(fen) {
      await tab.press("FEN & PGN");
      await page.fill("#fen", fen);
      await page.click("#set-fen");
    },
    async paste(pgn) {
      await tab.press("FEN & PGN");
      await page.fill("#pgn", pgn);
      await page.click("#load-pgn");
    },
    async load(buffer) {
      await tab.press("FEN & PGN");
      await page.setInputFiles("#file", { name: "games.pgn", mimeType: "text/plain", buffer });
    },
    async pgn() {
      await tab.press("FEN & PGN");
      const text = await page.inputValue("#pgn[aria-busy=false]");
      await tab.press("Moves");
      return text;
    },
    /** Opens the inventor's game at its first position. */
    async loadGameOf1998() {
      await tab.load(GAME_OF_1998);
      await tab.sees("#top-player", "Cetina");
      await tab.press("Moves");
    },
  };
  await page.goto(at);
  await tab.holds("f2", "White King");
  return tab;
}
