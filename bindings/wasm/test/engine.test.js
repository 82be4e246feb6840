// The engine in Node.js. CIRCLET names the native program, to compare with.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Engine } from "circlet";
import { converse } from "./conversation.js";
import { SEARCHES } from "./searches.js";

function start(t) {
  const engine = new Engine();
  t.after(() => engine.terminate());
  return converse(engine);
}

/** What the engine says to an option. */
const set = async ({ ask }, name, value) =>
  (await ask([`setoption name ${name} value ${value}`, "isready"], /^readyok/)).slice(0, -1).join("\n");

for (const [name, check] of Object.entries(SEARCHES)) {
  test(name, { timeout: 120_000 }, (t) => check(start(t), assert.deepEqual));
}

test("the searches are those of the native program", { skip: !process.env.CIRCLET }, async (t) => {
  const games = [
    "euchess",
    "sloppyslippers",
    "stations",
    "crazyhouse",
    "xiangqi",
    "glinski",
    "sweet16",
    "duck",
  ];
  const untimed = (lines) => lines.map((line) => line.replace(/ (nps|time) \d+/g, ""));
  const { ask } = start(t);
  for (const game of games) {
    const options = ["Use Learnt Networks value false", `UCI_Variant value ${game}`, "MultiPV value 2"];
    const input = [...options.map((it) => `setoption name ${it}`), "go nodes 5000", "d"].join("\n");
    const native = spawnSync(process.env.CIRCLET, { input, encoding: "utf8" }).stdout.trimEnd().split("\n");
    assert.deepEqual(untimed(await ask([input], /^Key/)), untimed(native));
  }
});

test("an option that cannot be set says why, and the engine goes on", async (t) => {
  const talk = start(t);
  talk.engine.writeFile("empty.network", "");
  assert.match(await set(talk, "Threads", 2), /'2' is not a number from 1 to 1/);
  assert.match(await set(talk, "Hash", 5000), /cannot allocate 5000 MB/);
  assert.match(await set(talk, "UCI_Variant", "shogy"), /did you mean 'shogi'/);
  assert.match(await set(talk, "VariantPath", "absent.ini"), /absent.ini: the engine was given no such file/);
  assert.match(await set(talk, "EvalFile", "chess.network"), /no such file/);
  assert.match(await set(talk, "EvalFile", "empty.network"), /the network is refused/);
  assert.match(await set(talk, "TablePath", "tables"), /option 'TablePath' is not set/);
  assert.match((await talk.ask(["go depth 3"], /^bestmove/)).at(-1), /^bestmove [a-h]/);
});

test("a network is given as bytes, and a file is also looked for on the disk", async (t) => {
  const talk = start(t);
  talk.engine.writeFile("mine", readFileSync(new URL("../dist/networks/shogi.network", import.meta.url)));
  assert.match(await set(talk, "EvalFile", "mine"), /EvalFile is not used for chess/);
  await set(talk, "VariantPath", fileURLToPath(new URL("../../../tests/data/fairies.ini", import.meta.url)));
  assert.match((await talk.ask(["uci"], /^uciok/)).join("\n"), / var gryphons /);
});

test("untidy lines are understood", async (t) => {
  const { ask, engine } = start(t);
  assert.deepEqual(await ask(["", "\r\n  isready \r\n"], /^readyok/), ["readyok"]);
  await ask(["please go infinite"], /^info depth 5 /);
  await ask(["now\tstop"], /^bestmove/);
  const refused = await ask([`position startpos moves${" e2e4".repeat(300_000)}`, "go depth 1"], /^bestmove/);
  assert.deepEqual([refused.length, refused.at(-1)], [3, "bestmove 0000"]);
  assert.throws(() => engine.postMessage(["uci"]), TypeError);
  assert.throws(() => engine.writeFile("a.ini", 5), TypeError);
});

test("quit gives the running search's move, and lets the process end", () => {
  const program = `import { Engine } from "circlet";
    const engine = new Engine();
    engine.addMessageListener(console.log);
    engine.postMessage("go infinite\\nquit\\nuci");`;
  const options = { cwd: new URL(".", import.meta.url), encoding: "utf8", timeout: 120_000 };
  const { status, stdout } = spawnSync(process.execPath, ["--input-type=module", "-e", program], options);
  assert.equal(status, 0);
  assert.match(stdout, /\nbestmove .*\n$/);
});
