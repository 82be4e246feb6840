// The node counts of the module that MODULE names, against those of the binary that CIRCLET names.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { instantiate } from "../../bindings/wasm/js/bridge.js";

/** Besides the start, as in src/cli/bench.rs. */
const BENCH = {
  euchess: [
    "m1c2m4/1r2qkb1r1/pppp3ppp/4cbnp2/4p5/3NP5/6N1C1/PPPP2PPPP/CR2QR1K2/M4M4 w kq - 0 13",
    "10/5k4/5b3p/3pp5/p4p2p1/10/1P6R1/P1PP2P1P1/5K2r1/10 w - - 0 45",
  ],
  sloppyslippers: [
    "r2qk2r/pp1nbppp/2p1pn2/3p4/3P4/2L1PL2/PPU1VPPP/Y1U1K2Y w KQkq - 0 9",
    "6k1/pp3ppp/2n5/3r4/8/1P2L1P1/P4P1P/2Y3K1 w - - 0 28",
  ],
  stations: [
    "****smg2/***mtld1L/**g6/*1d1aD1c1/5fD2/2AL4*/6G**/1D2PM***/2GMS**** w - - 4 11",
    "****1m3/***m1lb2/**7/*3k3g/2j3a2/8*/6K**/I4M***/1T3**** w - - 0 26",
  ],
};

const unwanted = () => assert.fail("an engine without a host has asked for one");
const module = await WebAssembly.compile(readFileSync(process.env.MODULE));
const { call } = await instantiate(module, { file: unwanted, interruption: unwanted });

function nodes(name, variant, fen, limit) {
  let count;
  call(name, [variant, fen, String(limit)], (message) => (count = Number(message)));
  return count;
}

const native = (command) => execFileSync(process.env.CIRCLET, command.split(" "), { encoding: "utf8" });

test("bench counts the same nodes", (t) => {
  const counts = Object.entries(BENCH).flatMap(([variant, fens]) =>
    ["", ...fens].map((fen) => nodes("nodes_to_depth", variant, fen, 13)),
  );
  const total = counts.reduce((sum, count) => sum + count);
  t.diagnostic(`${total} nodes`);
  assert.match(native("bench --depth 13"), new RegExp(`^${total} nodes`, "m"));
});

test("so does a search with each of the other rulesets", () => {
  for (const variant of ["glinski", "sweet16", "crazyhouse", "shogi", "duck", "amazons"]) {
    const report = JSON.parse(native(`analyse --variant ${variant} --depth 6 --hash 16 --json`));
    assert.equal(nodes("nodes_to_depth", variant, "", 6), report.nodes, variant);
  }
});

test("without a clock a node counts as a microsecond, and the move overhead is 10,000", () => {
  const count = nodes("nodes_in_time", "euchess", "", 60);
  assert.ok(count >= 50_000 && count < 52_500, `${count} nodes`);
});
