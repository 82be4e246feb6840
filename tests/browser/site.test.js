// What only the static site has: its size, its workers, its life offline, and its frames.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { serveFiles } from "./files.js";
import { ask, open } from "./harness.js";
import { NEEDS_SITE, SITE } from "./server.js";

const AMAZONS = "[mine:chess]\ncustomPiece1 = q:QN\npieceNames = q:Amazon";
const source = (path) => readFileSync(join(SITE, path));

/** A tab that nothing of the tests' runs in, at a host of its own. */
async function visit(t, { overrides = {}, ...options } = {}) {
  const host = await serveFiles(SITE);
  t.after(host.close);
  Object.entries(overrides).forEach((entry) => host.overrides.set(...entry));
  return { ...(await open(t, { at: host.address, isProbed: false, ...options })), host };
}

const isKept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller !== null);
const cacheNames = (page) => page.evaluate(() => caches.keys());

test("the first game takes 1.5 MB at most, and others fetch what they need", NEEDS_SITE, async (t) => {
  // What the page fetches in the background waits for a timer, which stands still here.
  const { host, page, click, listed, choose } = await visit(t, { isTimeFake: true });
  const large = () => [
    ...new Set(host.sent.map(({ path }) => path).filter((path) => /wasm|networks/.test(path))),
  ];
  // In a hidden tab Circlet moves without a pause.
  await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
  await click("a3", "a4");
  await listed(2);
  assert.deepEqual(large(), ["workers/small.wasm", "networks/euchess-small.network"]);
  const files = new Map(host.sent.map(({ path, contents }) => [path, contents]));
  const bytes = [...files.values()].reduce((sum, contents) => sum + gzipSync(contents).length, 0);
  t.diagnostic(`${bytes} bytes in ${files.size} files, gzipped`);
  assert.ok(bytes <= 1_500_000, `${bytes} bytes`);

  await choose("crazyhouse");
  await click("e2", "e4");
  await listed(2);
  assert.deepEqual(large().slice(2), ["workers/whole.wasm", "networks/crazyhouse.network"]);
  const asked = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  assert.deepEqual(
    asked.filter((url) => !url.startsWith(host.address) || url.includes("/api/")),
    [],
  );
});

test("both modules have SIMD's dot product", NEEDS_SITE, () => {
  for (const name of ["small", "whole"]) assert.ok(source(`workers/${name}.wasm`).includes("fdba01", "hex"));
});

test("the workers answer as the server does, with every ruleset", NEEDS_SITE, async (t) => {
  const { page } = await visit(t);
  const answer = (path, body) =>
    page.evaluate(
      async (call) => {
        const { transport } = await import("./transport.js");
        return (await transport.send(call.path, call)).text();
      },
      { path, body },
    );
  // Euchess has the server's network only once a game has brought the whole module.
  const games = "grand sloppyslippers stations glinski euchess sweet16 crazyhouse shogi xiangqi duck amazons";
  for (const variant of games.split(" ")) {
    const game = { variant, moves: [] };
    for (const [path, body] of [
      ["variant", { name: variant }],
      ["view", { game }],
      ["evaluations", { game, from: 0 }],
    ])
      assert.equal(await answer(path, body), await ask(path, body), `${path} of ${variant}`);
  }
  const starts = [1, 2, 3, 4].map(() => answer("shuffle", { variant: "chess960" }));
  assert.ok(new Set(await Promise.all(starts)).size > 1);
});

const WITHOUT_JSPI = {
  "workers/bridge.js": SITE && `delete WebAssembly.Suspending;${source("workers/bridge.js")}`,
};

for (const [how, overrides, isReplaced] of [
  ["keeps its worker", {}, false],
  ["gets a new worker where it cannot be suspended", WITHOUT_JSPI, true],
]) {
  test(`a search of two minutes gives way to the next, and ${how}`, NEEDS_SITE, async (t) => {
    // While time stands still, the page never loses patience with a worker.
    const { page, study, type, sees } = await visit(t, { overrides, isTimeFake: !isReplaced });
    await study("chess");
    await type("f3", "e5");
    await page.click("#analyse");
    await sees("#depth", /1\d/);
    const before = page.workers();
    await type("g4");
    await sees("#lines li", /^\S*\s*2\S* ?Qh4#/);
    if (isReplaced)
      await Promise.any(
        before.map((worker) => (page.workers().includes(worker) ? worker.waitForEvent("close") : null)),
      );
    else
      assert.deepEqual(
        before.filter((worker) => !page.workers().includes(worker)),
        [],
      );
  });
}

test(
  "after one visit every game is played offline, and a missing network is named",
  NEEDS_SITE,
  async (t) => {
    const { host, page, context, click, listed, choose, sees } = await visit(t, { serviceWorkers: "allow" });
    await click("a3", "a4");
    await listed(2);
    await isKept(page);
    host.close();

    await page.goto(`${host.address}index.html?from=elsewhere`);
    await click("b3", "b4");
    await listed(4);
    assert.ok(await page.isHidden("#notice"));
    await choose("crazyhouse");
    await click("e2", "e4");
    await listed(2);
    await sees("#notice", "could not be downloaded");
    await open(t, { context, at: host.address });
  },
);

test("a new version of the site takes the old one's place", NEEDS_SITE, async (t) => {
  const { host, page, context } = await visit(t, { serviceWorkers: "allow" });
  await isKept(page);
  const [old] = await cacheNames(page);
  host.overrides.set("index.html", String(source("index.html")).replace("<span>Circlet", "<span>Newer"));
  host.overrides.set(
    "service-worker.js",
    String(source("service-worker.js")).replace('VERSION = "', "$&new "),
  );
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  while (!(await page.evaluate(async () => Boolean((await navigator.serviceWorker.ready).waiting))));
  await page.goto("about:blank");
  let next;
  do {
    await next?.page.close();
    next = await open(t, { context, at: host.address });
  } while ((await next.page.textContent("h1")) !== "Newer");
  assert.ok(!(await cacheNames(next.page)).includes(old));
});

test("a module that does not arrive is named, and leaves the game as it was", NEEDS_SITE, async (t) => {
  const { host, page, sees, choose, holds } = await visit(t, { overrides: { "workers/whole.wasm": null } });
  await page.selectOption("#variant", "shogi");
  await sees("#error", "The engine could not be loaded: the site answered 404");
  await holds("f2", "White King");
  host.overrides.clear();
  await choose("shogi");
});

test(
  "an invention is played in a frame on another site, which it neither scrolls nor outgrows",
  NEEDS_SITE,
  async (t) => {
    const { host, page, press, sees } = await visit(t);
    await press("Invent");
    await page.fill("#definition", AMAZONS);
    await sees("#status", "Inventing: mine");
    await page.click("#embed-invention");
    await page.locator("#invitation").waitFor();
    const frame = await page.inputValue("#invitation");
    host.overrides.set("rules.html", `<!doctype html><p style="height: 200vh">My game</p>${frame}`);
    await page.goto(`${host.address.replace("127.0.0.1", "localhost")}rules.html`);

    const board = page.frameLocator("iframe");
    await board.getByLabel("d1, White Amazon").waitFor();
    assert.equal(await page.evaluate(() => scrollY), 0);
    for (const square of ["d1", "c3"]) await board.locator(`[data-square="${square}"]`).click();
    await board.locator("#moves button").nth(1).waitFor({ state: "attached" });
    assert.ok(await board.locator("#error").isHidden());
    const overflow = (root) => [root.scrollWidth - innerWidth, root.scrollHeight - innerHeight];
    for (const [width, height] of [
      [420, 620],
      [320, 480],
      [640, 400],
    ]) {
      await page.locator("iframe").evaluate((node, size) => Object.assign(node, size), { width, height });
      await page.frames()[1].waitForFunction((wanted) => innerWidth === wanted, width);
      assert.deepEqual(await board.locator("html").evaluate(overflow), [0, 0], `${width} by ${height}`);
    }
    const [whole] = await Promise.all([
      page.context().waitForEvent("page"),
      board.locator("#open-whole").click(),
    ]);
    await whole.getByLabel("d1, White Amazon").waitFor();
    assert.ok(await whole.isVisible("nav"));
  },
);
