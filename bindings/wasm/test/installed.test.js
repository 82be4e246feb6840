// The tarball, installed in an empty folder: the manual's examples, the types, and both browsers on a
// plain file server. CHROMIUM and FIREFOX may name the browsers.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import puppeteer from "puppeteer-core";
import { SEARCHES } from "./searches.js";

const source = fileURLToPath(new URL("..", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "circlet-"));
const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8" });

/** Each block of this language in the manual, with the output that is shown after it. */
function examples(language) {
  const manual = readFileSync(join(source, "../../docs/javascript.md"), "utf8");
  const blocks = manual.matchAll(/^```(\w+)\n([^`]*(?:`[^`]+)*?)```\n\n```text\n([^`]*)```/gm);
  const found = [...blocks].filter((block) => block[1] === language);
  assert.equal(found.length, manual.split(`\`\`\`${language}\n`).length - 1);
  return found.map(([, , code, output]) => ({ code, output }));
}

const server = createServer(({ url }, response) => {
  const [, site, ...rest] = new URL(url, "http://localhost").pathname.split("/");
  const path = join(folder, ...rest);
  if (!extname(path) || !existsSync(path) || (site === "no-networks" && rest.includes("networks"))) {
    return response.writeHead(404).end();
  }
  if (site === "strict") response.setHeader("Content-Security-Policy", "connect-src 'self'");
  const type = { ".js": "text/javascript", ".html": "text/html" }[extname(path)];
  response.writeHead(200, { "Content-Type": type ?? "application/octet-stream" }).end(readFileSync(path));
});

before(async () => {
  // With its scripts, npm would build dist/ once more.
  const tarball = run("npm", "pack", "--silent", "--ignore-scripts", source).trim();
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  run("npm", "install", "--silent", "--offline", "--no-audit", `./${tarball}`);
  writeFileSync(join(folder, "empty.html"), "<!doctype html>");
  for (const name of ["conversation.js", "searches.js"]) {
    copyFileSync(join(source, "test", name), join(folder, name));
  }
  await once(server.listen(0, "127.0.0.1"), "listening");
});

after(() => {
  server.close();
  rmSync(folder, { recursive: true });
});

test("the manual's examples print what it says, and have the right types", () => {
  const files = examples("js").map(({ code, output }, index) => {
    writeFileSync(join(folder, `example${index}.js`), code);
    assert.equal(run(process.execPath, `example${index}.js`), output);
    return `example${index}.js`;
  });
  const misuse = `import { Board, Engine } from "circlet";
    // @ts-expect-error
    const moves: string[] = new Board().legalMoves();
    // @ts-expect-error
    new Board().sanMove("e2e4", 10);
    // @ts-expect-error
    new Engine().postMessage(1);`;
  writeFileSync(join(folder, "misuse.ts"), misuse);
  const flags = "--noEmit --strict --allowJs --checkJs --module nodenext --target es2022".split(" ");
  run(join(source, "node_modules/.bin/tsc"), ...flags, ...files, "misuse.ts");
});

const installed = (...names) =>
  names.flatMap((name) => process.env.PATH.split(delimiter).map((it) => join(it, name))).find(existsSync);

const BROWSERS = {
  Chromium: {
    executablePath: process.env.CHROMIUM ?? installed("chromium-headless-shell", "chromium"),
    args: ["--no-sandbox"],
  },
  Firefox: { browser: "firefox", executablePath: process.env.FIREFOX ?? installed("firefox-esr", "firefox") },
};

/** Runs in the page, and returns the pairs that should be equal. */
async function runSearch(name) {
  const { Engine } = await import("./node_modules/circlet/js/browser.js");
  const [{ converse }, { SEARCHES }] = await Promise.all([
    import("./conversation.js"),
    import("./searches.js"),
  ]);
  const [engine, pairs] = [new Engine(), [[typeof SharedArrayBuffer, "undefined"]]];
  await SEARCHES[name](converse(engine), (...pair) => pairs.push(pair));
  engine.terminate();
  return pairs;
}

/** Runs in the page, and returns what a plain worker says up to its move. */
function askWorker(messages) {
  const [worker, lines] = [new Worker("node_modules/circlet/js/worker.js", { type: "module" }), []];
  messages.forEach((message) => worker.postMessage(message));
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => lines.push(data) && /^bestmove/.test(data) && resolve(lines.join("\n"));
    worker.onerror = ({ message }) => reject(new Error(`the worker failed: ${message}`));
    setTimeout(() => reject(new Error(`no move after: ${lines.slice(-3)}`)), 60_000);
  }).finally(() => worker.terminate());
}

for (const [name, options] of Object.entries(BROWSERS)) {
  test(name, { timeout: 600_000 }, async (t) => {
    const browser = await puppeteer.launch({ ...options, timeout: 120_000 });
    t.after(() => browser.close());
    const page = await browser.newPage();
    const visit = (path) => page.goto(`http://127.0.0.1:${server.address().port}/${path}`);

    await visit("plain/empty.html");
    for (const search of Object.keys(SEARCHES)) {
      await t.test(search, async () => {
        for (const [actual, expected] of await page.evaluate(runSearch, search)) {
          assert.deepEqual(actual, expected);
        }
      });
    }

    await t.test("a plain worker takes a file, and hears stop", async () => {
      const file = { name: "a.ini", contents: "[a:chess]\nstartFen = 7k/8/8/8/8/8/8/K5r1 w - - 0 1" };
      const options = ["VariantPath value a.ini", "UCI_Variant value a"].map((it) => `setoption name ${it}`);
      assert.match(await page.evaluate(askWorker, ["go infinite", "stop"]), /bestmove [a-h]/);
      assert.match(await page.evaluate(askWorker, [file, ...options, "go depth 1"]), /bestmove a1[ab]2/);
    });

    await t.test("what a site lacks or forbids is said, and the search goes on", async () => {
      await visit("no-networks/empty.html");
      assert.match(await page.evaluate(askWorker, ["go depth 8"]), /without chess.network[^]*depth 8 /);
      await visit("strict/empty.html");
      assert.match(await page.evaluate(askWorker, ["go depth 8"]), /must allow blob:[^]*depth 8 /);
    });

    await t.test("the manual's pages show what it says", async () => {
      for (const [index, { code, output }] of examples("html").entries()) {
        writeFileSync(join(folder, `example${index}.html`), code);
        await visit(`plain/example${index}.html`);
        await page.waitForFunction((text) => document.body.innerText.trim() === text, {}, output.trim());
      }
    });
  });
}
