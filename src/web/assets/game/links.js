// Links that hold a position, a whole game, or a variant to play. It is all after the `#`, so no server stores it.

import { IS_EMBEDDED } from "../embedding.js";
import { gameOfPgn, studyOf } from "./making.js";
import { writePgn } from "./pgn.js";
import { chooseSettings } from "./settings.js";
import { start } from "./starting.js";
import { onBoard, open } from "./state.js";
import { listed } from "./tree.js";

const MAX_BYTES = 16 << 20;

/** @param {string} text */
async function squeezed(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const letters = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} letters */
async function expanded(letters) {
  let length = 0;
  const meter = new TransformStream({
    transform(chunk, output) {
      if ((length += chunk.length) > MAX_BYTES) throw new RangeError();
      output.enqueue(chunk);
    },
  });
  try {
    const text = atob(letters.replaceAll("-", "+").replaceAll("_", "/"));
    const stream = new Blob([Uint8Array.from(text, (letter) => letter.charCodeAt(0))]).stream();
    return await new Response(
      stream.pipeThrough(new DecompressionStream("deflate")).pipeThrough(meter),
    ).text();
  } catch (cause) {
    throw new Error(length > MAX_BYTES ? "the link holds more than 16 MB" : "the link is cut short", {
      cause,
    });
  }
}

/** @type {(from: { game: import("../api.js").Rules, isFlipped?: boolean }, fields: Record<string, string>) => Promise<string>} */
async function link({ game, isFlipped }, fields) {
  const all = new URLSearchParams(fields);
  if (isFlipped) all.set("side", "black");
  if (game.definition) all.set("definition", await squeezed(game.definition));
  return new URL(`#${all}`, location.href).href;
}

/** @param {Scene} current */
export const positionLink = (current) =>
  link(current, { variant: current.game.variant, fen: onBoard(current).view.fen });

/** @param {Scene} current */
export async function gameLink(current) {
  const at = String(listed(current.game.root).indexOf(current.ply));
  return link(current, { game: await squeezed(await writePgn(current.game)), at });
}

/** It starts a game against Circlet. @param {import("../api.js").Rules} rules */
export const playLink = (rules) => link({ game: rules }, { play: rules.variant });

/** Opens what the address holds, if anything, and takes it out so that a reload keeps later moves. */
export async function followLink() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [pgn, variant, toPlay, text] = ["game", "variant", "play", "definition"].map((name) =>
    fields.get(name),
  );
  if (!pgn && !variant && !toPlay) return false;
  const [definition, isFlipped] = [text ? await expanded(text) : null, fields.get("side") === "black"];
  if (toPlay) {
    chooseSettings({ mode: isFlipped ? "black" : "white" });
    await start({ variant: toPlay, definition });
  } else {
    const game = pgn
      ? gameOfPgn(await expanded(pgn), definition)
      : studyOf({ variant: variant ?? "", definition }, fields.get("fen"));
    const ply = (/** @type {Game} */ { root }) => listed(root)[Number(fields.get("at"))] ?? root;
    await open(game, { ply, isFlipped });
  }
  // A frame keeps no moves, so its address is all that a reload has.
  if (!IS_EMBEDDED) history.replaceState(null, "", location.pathname);
  return true;
}
