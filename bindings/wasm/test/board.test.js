// The board and the functions beside it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as circlet from "circlet";

const { Board, Notation } = circlet;
const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

test("the package and the program have one version", () => {
  const { version } = JSON.parse(read("../package.json"));
  assert.equal(circlet.info(), `Circlet ${version}`);
  assert.equal(read("../../../Cargo.toml").match(/^version = "(.*)"/m)[1], version);
});

test("a game is played to its end and taken back", () => {
  const board = new Board();
  board.pushSanMoves(" f3 e5\ng4 ");
  assert.equal(board.sanMove("d8h4"), "Qh4#");
  assert.equal(board.push("d8h4"), true);
  assert.deepEqual([board.isGameOver(), board.result(), board.checkedPieces()], [true, "0-1", "e1"]);
  assert.deepEqual([board.turn(), board.fullmoveNumber(), board.halfmoveClock()], [true, 3, 1]);
  assert.deepEqual([board.gamePly(), board.legalMoves(), board.isCheck()], [4, "", true]);
  board.pop();
  assert.deepEqual([board.moveStack(), board.result()], ["f2f3 e7e5 g2g4", "*"]);
  board.reset();
  assert.deepEqual([board.fen(), board.moveStack()], [circlet.startingFen("chess"), ""]);
});

test("every game can be played by its own notation, and resumed from its FEN", () => {
  for (const [seed, game] of circlet.variants().split(" ").entries()) {
    const board = new Board(game);
    assert.equal(circlet.validateFen(board.fen(), game), 1, game);
    for (let ply = 1; ply <= 12 && !board.isGameOver(); ply++) {
      const moves = board.legalMoves().split(" ");
      const move = moves[(seed + ply * 7919) % moves.length];
      assert.ok(board.pushSan(board.sanMove(move, Notation.DEFAULT), Notation.DEFAULT), `${game} ${move}`);
      assert.equal(board.moveStack().split(" ").at(-1), move, game);
    }
    assert.equal(new Board(game, board.fen()).numberLegalMoves(), board.numberLegalMoves(), game);
  }
});

test("a repetition ends the game only if it is claimed", () => {
  const board = new Board("standard");
  board.pushMoves("g1f3 g8f6 f3g1 f6g8 ".repeat(2));
  assert.deepEqual([board.result(), board.result(true), board.isGameOver(true)], ["*", "1/2-1/2", true]);
});

test("moves are written in each notation", () => {
  assert.equal(new Board("shogi").sanMove("c3c4", Notation.DEFAULT), "P-76");
  assert.equal(new Board("xiangqi").sanMove("h3e3", Notation.XIANGQI_WXF), "C2=5");
  const board = new Board();
  assert.equal(board.legalMovesSan().split(" ")[board.legalMoves().split(" ").indexOf("g1f3")], "Nf3");
  board.push("e2e4");
  assert.equal(board.variationSan("e7e5 g1f3 b8c6"), "1...e5 2. Nf3 Nc6");
  assert.equal(board.variationSan("e7e5 g1f3", Notation.LAN, false), "e7-e5 Ng1-f3");
  assert.equal(board.moveStack(), "e2e4");
});

test("hands, material, castling and the diagram", () => {
  const house = new Board("crazyhouse", "4k3/8/8/3p4/4P3/8/8/4K3[NQp] w - - 0 1");
  assert.deepEqual([house.isCapture("e4d5"), house.isCapture("e4e5")], [true, false]);
  assert.deepEqual([house.pocket(true), house.pocket(false)], ["qn", "p"]);
  assert.deepEqual([circlet.capturesToHand("shogi"), circlet.capturesToHand("chess")], [true, false]);

  const rook = new Board("chess", "4k3/8/8/8/8/8/8/4K2R w K - 0 1", true);
  assert.deepEqual([rook.hasInsufficientMaterial(false), rook.isInsufficientMaterial()], [true, false]);
  assert.deepEqual([rook.is960(), rook.variant(), rook.sanMove("e1h1")], [true, "chess", "O-O"]);
  assert.equal(new Board("janggi", "9/4k4/9/9/9/9/9/9/4K4/9 w - - 0 1").isBikjang(), true);

  const mini = new Board("minishogi", "4k/5/2+R2/+p4/K4[] w - - 0 1");
  assert.equal(`${mini}`, ". . . . k\n. . . . .\n. . D . .\ng . . . .\nK . . . .");
  assert.ok(mini.toVerboseString().endsWith(`Fen: ${mini.fen()}`));
});

test("an illegal move changes nothing", () => {
  const board = new Board();
  assert.deepEqual([board.push("e2e5"), board.push(""), board.pushSan("Ke2")], [false, false, false]);
  assert.deepEqual([board.sanMove("e2e5"), board.variationSan("e2e4 e2e4")], ["", ""]);
  assert.throws(() => board.pushMoves("e2e4 e7e4"), /'e7e4'.* at ply 2/);
  assert.throws(() => board.pushSanMoves("e4 e5 Ke3"), /'Ke3'.* at ply 3/);
  assert.throws(() => board.isCapture("e2e7"), /'e2e7'/);
  assert.throws(() => board.pop(), /no move to take back/);
  assert.equal(board.fen(), circlet.startingFen("chess"));
});

test("bad input throws an error that names the cause", () => {
  const board = new Board();
  assert.throws(() => new Board("shogy"), /did you mean 'shogi'/);
  assert.throws(() => board.setFen("8/8 w"), /rank/);
  assert.throws(() => board.push(), { name: "TypeError", message: /expected a string$/ });
  assert.throws(() => board.sanMove("e2e4", 10), /no notation number 10/);
  assert.throws(() => new Board("glinski").sanMove("f5f6", Notation.JANGGI), /only in SAN/);
  assert.throws(() => circlet.loadVariantConfig("variants.ini"), /no \[section\]/);
  assert.throws(() => circlet.readGamePGN(""), /no game/);
  assert.throws(() => circlet.readGamePGN("1. e4 e4"), /e4/);
  assert.equal(circlet.validateFen("4k3/8/8/8/8/8/8/4K3 x - - 0 1"), -6);
  assert.equal(board.numberLegalMoves(), 20);
  board.delete();
  assert.throws(() => board.fen(), /deleted/);
});

test("a variant file adds games, and a faulty one is refused with its line", () => {
  circlet.loadVariantConfig("[mine:chess]\ncustomPiece1 = n:QN\n[faulty:chess]\nmaxRank = many");
  assert.ok(circlet.variants().split(" ").includes("mine"));
  assert.equal(new Board("mine", "4k3/8/8/8/8/8/8/N3K3 w").numberLegalMoves(), 24);
  assert.throws(() => new Board("faulty"), /line 4/);
});

test("a game is read from PGN", () => {
  const game = circlet.readGamePGN('[Variant "Euchess"]\n[White "Zoë"]\n\n1. f5 {!} (1. e5) f6 *');
  assert.ok(game.headerKeys().startsWith("Variant White"));
  assert.deepEqual([game.headers("White"), game.headers("Site")], ["Zoë", ""]);
  assert.equal(game.mainlineMoves(), "f3f5 f8f6");
});
