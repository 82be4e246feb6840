// Compares the nodes a second of the package's engine, native Circlet and fairy-stockfish-nnue.wasm, each
// on one thread. They take turns on the positions of one game. Run `npm run build` first.

import { execFileSync, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { Engine } from "circlet";
import { converse } from "./test/conversation.js";

const USAGE = "usage: node speed.js CIRCLET FOLDER-OF-FAIRY-STOCKFISH-NNUE.WASM [MILLISECONDS [GAME...]]";
const [PLIES, PLIES_APART] = [60, 8];

const [circlet, peerFolder, milliseconds = "1000", ...named] = process.argv.slice(2);
if (!peerFolder || !/^[1-9]\d*$/.test(milliseconds)) {
  console.error(USAGE);
  process.exit(2);
}

function native() {
  const child = spawn(circlet, { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface(child.stdout);
  child.stdin.write("setoption name Use Learnt Networks value false\n");
  return {
    postMessage: (line) => child.stdin.write(`${line}\n`),
    addMessageListener: (listener) => lines.on("line", listener),
  };
}

async function peer() {
  const start = createRequire(import.meta.url)(resolve(peerFolder, "stockfish.js"));
  const engine = await start({ wasmBinary: readFileSync(join(peerFolder, "stockfish.wasm")) });
  engine.FS.writeFile("/euchess.ini", execFileSync(circlet, ["variants", "euchess", "--definition"]));
  engine.postMessage("setoption name VariantPath value /euchess.ini");
  // The package has no network.
  engine.postMessage("setoption name Use NNUE value false");
  return engine;
}

/** The `position` commands along a game of an engine against itself. */
async function positionsOf({ ask }) {
  const [commands, moves] = [[], []];
  for (let ply = 0; ply < PLIES && moves.at(-1) !== "0000"; ply++) {
    const position = `position startpos moves ${moves.join(" ")}`;
    if (ply % PLIES_APART === 0) commands.push(position);
    moves.push((await ask([position, "go depth 5"], /^bestmove/)).at(-1).split(" ")[1]);
  }
  return commands;
}

async function search({ ask }, position) {
  await ask(["ucinewgame", position, "isready"], /^readyok/);
  const lines = await ask([`go movetime ${milliseconds}`], /^bestmove/);
  const last = lines.findLast((line) => / nodes .* time /.test(line));
  return { nodes: Number(last.match(/ nodes (\d+)/)[1]), time: Number(last.match(/ time (\d+)/)[1]) };
}

const engines = [new Engine(), native(), await peer()].map(converse);
console.log("| Game | Package | Native | Fairy-Stockfish | Of native | Times Fairy-Stockfish |");
console.log("|---|--:|--:|--:|--:|--:|");
for (const game of named.length ? named : ["euchess", "capablanca"]) {
  const counts = new Set();
  for (const engine of engines) {
    const opening = [`setoption name UCI_Variant value ${game}`, "position startpos"];
    counts.add((await engine.ask([...opening, "go perft 3"], /^Nodes searched/)).at(-1));
    // WebAssembly is optimised only once it has run for a while.
    await search(engine, "position startpos");
  }
  if (counts.size > 1) throw new Error(`the engines disagree on the rules of ${game}: ${[...counts]}`);

  const totals = engines.map(() => ({ nodes: 0, time: 0 }));
  for (const position of await positionsOf(engines[1])) {
    for (const [index, total] of totals.entries()) {
      const { nodes, time } = await search(engines[index], position);
      total.nodes += nodes;
      total.time += time;
    }
  }
  const [own, ...others] = totals.map(({ nodes, time }) => nodes / time / 1000);
  const figures = [own, ...others, ...others.map((other) => own / other)];
  console.log(`| \`${game}\` | ${figures.map((figure) => figure.toFixed(2)).join(" | ")} |`);
}
console.log("\nSpeeds are in millions of nodes a second.");
process.exit();
