// What an engine must do wherever it runs. Each takes a conversation with a new engine, and a function
// that compares two values.

const BEST = /^bestmove/;
const MOVED = /^bestmove [a-p]\d/;
const DEEP = /^info depth 7 /;
const MATE_IN_ONE = "position fen k7/8/1K6/8/8/8/8/7R w - - 0 1";

const count = (lines, pattern) => lines.filter((line) => pattern.test(line)).length;
const nodes = (lines) => Number(lines.at(-2).match(/ nodes (\d+)/)[1]);

export const SEARCHES = {
  async "an infinite search answers isready, and ends on stop"({ ask }, equal) {
    await ask(["setoption name UCI_Variant value euchess", "go infinite"], DEEP);
    equal(count(await ask(["isready"], /^readyok/), BEST), 0);
    equal(count(await ask(["isready"], /^readyok/), BEST), 0);
    equal(count(await ask(["stop"], BEST), MOVED), 1);
    equal(await ask(["stop", "isready"], /^readyok/), ["readyok"]);
  },

  async "a stopped search leaves its hash table to the next"({ ask }, equal) {
    const cold = nodes(await ask(["go depth 10"], BEST));
    await ask(["ucinewgame", "go infinite"], /^info depth 11 /);
    await ask(["stop"], BEST);
    equal(nodes(await ask(["go depth 10"], BEST)) < cold, true);
  },

  async "a stop ends the searches before it, and no later one"({ ask }, equal) {
    await ask(["go infinite", "go depth 90", "stop", "go depth 9"], BEST);
    await ask([], BEST);
    equal(count((await ask([], BEST)).slice(-2), /^info depth 9 /), 1);
  },

  async "a new go ends an endless search, and waits for a finite one"({ ask }, equal) {
    await ask(["go"], DEEP);
    await ask(["go depth 11", MATE_IN_ONE, "go depth 2"], BEST);
    equal(count((await ask([], BEST)).slice(-2), /^info depth 11 /), 1);
    equal((await ask([], BEST)).at(-1), "bestmove h1h8");
  },

  async "a search that has nothing left to do still waits for stop"({ ask }, equal) {
    await ask([MATE_IN_ONE, "go infinite depth 2"], /^info depth 2 /);
    equal(await ask(["isready"], /^readyok/), ["readyok"]);
    equal(await ask(["stop"], BEST), ["bestmove h1h8"]);
  },

  async "the clock of a pondering search starts at ponderhit"({ ask }, equal) {
    equal(count(await ask(["go ponder movetime 1"], /^info depth 10 /), BEST), 0);
    equal(count(await ask(["ponderhit"], BEST), MOVED), 1);
  },

  async "a search ends when its time is up"({ ask }, equal) {
    equal(count(await ask(["go movetime 50"], BEST), MOVED), 1);
    equal(count(await ask(["go wtime 500 btime 500"], BEST), MOVED), 1);
  },

  async "perft counts, and can be stopped"({ ask }, equal) {
    equal((await ask(["go perft 5", "isready"], /^readyok/)).at(-2), "Nodes searched: 4865609");
    equal(await ask(["go perft 12", "stop"], /^/), ["info string perft was stopped before its end"]);
  },

  async "a game's network is loaded when it is needed"({ ask }, equal) {
    const search = ["ucinewgame", "go depth 6"];
    const own = await ask(["setoption name UCI_Variant value shogi", ...search], BEST);
    const handcrafted = await ask(["setoption name Use NNUE value false", ...search], BEST);
    equal(count(own, /^info string/), 0);
    equal(nodes(own) === nodes(handcrafted), false);
  },

  async "a variant file is given as text"({ ask, engine }, equal) {
    engine.writeFile("my games.ini", "[bare:chess]\nstartFen = 4k3/8/8/8/8/8/4P3/4K3 w - - 0 1");
    const options = ["VariantPath value my games.ini", "UCI_Variant value bare"];
    const lines = await ask([...options.map((it) => `setoption name ${it}`), "go perft 1"], /^Nodes/);
    equal(lines.at(-1), "Nodes searched: 6");
  },
};
