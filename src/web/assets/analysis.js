// The evaluation bar, the live lines, the best-move arrow and the graph of the game.

import * as api from "./api.js";
import { drawArrow } from "./board.js";
import { attempt, find, html, on, part, showError, svg } from "./dom.js";
import { change, goTo, mayMove, play, scene, soFar, watch } from "./game.js";
import { numbered } from "./scoresheet.js";

const LINES = 3;
const MILLISECONDS = 120000;
const GRAPH_WIDTH = 400;

const graph = find("graph", SVGSVGElement);
const toggle = find("analyse", HTMLInputElement);
let running = new AbortController();
/** The game that the graph is of, and White's share of it at each ply. */
let charted = { game: /** @type {GameText | null} */ (null), shares: /** @type {number[]} */ ([]) };
/** The first move of each line on show. @type {(Move | undefined)[]} */
let firstMoves = [];

/** @param {Score} score */
const whiteShare = ({ centipawns }) => 1 / (1 + Math.exp(-centipawns / 350));

const lineButtons = Array.from({ length: LINES }, (_, index) => {
  const button = html("button");
  button.addEventListener("click", () => {
    const move = firstMoves[index];
    if (move && mayMove(scene())) attempt(() => play(move));
  });
  part("lines").append(html("li", {}, button));
  return button;
});

function drawGraph() {
  const { game, ply } = scene().state;
  const x = (/** @type {number} */ index) => (GRAPH_WIDTH * index) / Math.max(1, game.moves.length);
  const heights = Array.from(
    { length: game.moves.length + 1 },
    (_, index) => 100 - 100 * (charted.shares[index] ?? 0.5),
  );
  const outline = heights.map((height, index) => `L${x(index)} ${height}`).join("");
  graph.replaceChildren(
    svg("path", { class: "area", d: `M0 100${outline}H${GRAPH_WIDTH}V100z` }),
    svg("line", { x1: 0, x2: GRAPH_WIDTH, y1: 50, y2: 50 }),
    svg("line", { class: "cursor", x1: x(ply), x2: x(ply), y1: 0, y2: 100 }),
  );
}

/** @type {(game: GameText, signal: AbortSignal) => Promise<void>} */
async function chart(game, signal) {
  // Scores stay true for as long as the two games agree.
  const old = charted.game;
  const differs = game.moves.findIndex((move, index) => move !== old?.moves[index]);
  const shared =
    old?.variant === game.variant && old.fen === game.fen
      ? 1 + (differs < 0 ? game.moves.length : differs)
      : 0;
  charted = { game, shares: charted.shares.slice(0, shared) };
  drawGraph();
  const from = Array.from({ length: game.moves.length + 1 }).findIndex(
    (_, ply) => charted.shares[ply] === undefined,
  );
  if (from < 0) return;
  for await (const update of api.updates("evaluations", { game, from }, signal)) {
    if (update.kind === "evaluation") charted.shares[update.ply] = whiteShare(update.score);
    drawGraph();
  }
}

/** @param {LineUpdate} line */
function showLine({ rank, depth, score, moves }) {
  const separator = scene().rulebook.isHexagon ? "; " : " ";
  const text = moves.map((move, index) => numbered(move, index === 0)).join(separator);
  firstMoves[rank - 1] = moves[0];
  lineButtons[rank - 1]?.replaceChildren(html("b", {}, score.text), text);
  lineButtons[rank - 1]?.removeAttribute("hidden");
  if (rank > 1) return;
  part("depth").textContent = `depth ${depth}`;
  part("bar").setAttribute("aria-label", `Evaluation: ${score.text} for White`);
  part("bar-white").style.height = `${100 * whiteShare(score)}%`;
  drawArrow(scene(), moves[0] ?? null);
}

/** @param {AbortSignal} signal */
async function analyse(signal) {
  for await (const update of api.updates(
    "search",
    { game: soFar(), lines: LINES, milliseconds: MILLISECONDS },
    signal,
  )) {
    if (update.kind === "line") showLine(update);
  }
}

/** @param {Scene} current */
function restart(current) {
  const { isAnalysing, isFlipped, game } = current.state;
  running.abort();
  running = new AbortController();
  firstMoves = [];
  lineButtons.forEach((button) => (button.hidden = true));
  toggle.checked = isAnalysing;
  part("analysis").hidden = part("bar").hidden = !isAnalysing;
  part("bar").classList.toggle("flipped", isFlipped);
  part("depth").textContent = "";
  drawArrow(current, null);
  // A tab that is out of sight leaves the processor and the connections to the others.
  if (isAnalysing && !document.hidden)
    Promise.all([analyse(running.signal), chart(game, running.signal)]).catch(showError);
}

export function connectAnalysis() {
  watch(restart);
  on("analyse", "change", () => change({ isAnalysing: toggle.checked }));
  document.addEventListener("visibilitychange", () => restart(scene()));
  graph.addEventListener("click", ({ clientX }) => {
    const { left, width } = graph.getBoundingClientRect();
    attempt(() => goTo(Math.round(((clientX - left) / width) * scene().state.game.moves.length)));
  });
}
