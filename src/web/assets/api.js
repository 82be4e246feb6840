// Talks to the server, which alone knows the rules. A request outlasts a server that stops. In the static
// site, Web Workers are the server.

import { sleep } from "./dom.js";
import { transport } from "./transport.js";

const RETRY_MILLISECONDS = 500;
/** A server that takes longer to answer a ping counts as away. */
const PATIENCE_MILLISECONDS = 1500;
const GONE = 410;

/** @typedef {{ variant: string, definition: string | null }} Rules */
/** @typedef {{ key: string, sections: Section[], armies: string[], imported: string | null }} Defined */

/** What the server made of the last few definitions. @type {Map<string, Defined>} */
const defined = new Map();
/** Settles when the server is back. @type {Promise<void> | null} */
let outage = null;

export const isConnected = () => outage === null;

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener Hears when the server goes, and when it is back. */
export const watchConnection = (listener) => listeners.push(listener);

async function reconnect() {
  queueMicrotask(() => listeners.forEach((listener) => listener()));
  do await sleep(RETRY_MILLISECONDS);
  while (!(await transport.knock()));
  outage = null;
  listeners.forEach((listener) => listener());
}

/** Whether the server answers promptly. If not, an outage begins. */
export async function ping() {
  const isThere = await Promise.race([transport.knock(), sleep(PATIENCE_MILLISECONDS).then(() => false)]);
  if (!isThere) outage ??= reconnect();
  return isThere;
}

/**
 * Waits for the server if it is the network that failed, which `fetch` reports as a `TypeError`.
 * @type {(error: unknown, signal?: AbortSignal) => Promise<void>}
 */
async function recover(error, signal) {
  signal?.throwIfAborted();
  if (!(error instanceof TypeError)) throw error;
  await (outage ??= reconnect());
  signal?.throwIfAborted();
}

/** @type {(path: string, call: Call, isRepeat?: boolean) => Promise<Response>} */
async function send(path, call, isRepeat = false) {
  const { definition } = call;
  const key = definition ? (await define(definition)).key : undefined;
  const response = await transport.send(path, { ...call, key });
  if (response.status === GONE && definition && !isRepeat) {
    defined.delete(definition);
    return send(path, call, true);
  }
  if (!response.ok) throw new Error((await response.text()) || `the server answered ${response.status}`);
  return response;
}

/** @type {(path: string, call: Call) => Promise<any>} */
async function ask(path, call) {
  for (;;) {
    try {
      return await (await send(path, call)).json();
    } catch (error) {
      await recover(error, call.signal);
    }
  }
}

/** @type {(text: string, megabytes: number, what: string) => Blob} */
function limited(text, megabytes, what) {
  const blob = new Blob([text]);
  if (blob.size > megabytes << 20) throw new Error(`that is too large; ${what} may have ${megabytes} MB`);
  return blob;
}

/** @type {(text: string) => Promise<Defined>} */
export async function define(text) {
  const answer = defined.get(text) ?? (await ask("define", { body: limited(text, 1, "a definition") }));
  if (defined.size > 8) defined.clear();
  defined.set(text, answer);
  return answer;
}

/** @type {() => Promise<[heading: string, variants: string[]][]>} */
export const groups = () => ask("variants?grouped", {});

/** @type {(definition: string | null) => Promise<string[]>} */
export const armies = async (definition) =>
  definition ? (await define(definition)).armies : ask("armies", {});

/** @type {(rules: Rules) => Promise<Rulebook>} */
export async function rulebook({ variant, definition }) {
  const asked = ask("variant", { body: { name: variant }, definition });
  const [described, known] = await Promise.all([asked, armies(definition)]);
  return { ...described, armies: known, definition };
}

/**
 * One of a piece's diagrams, with other enemies on it.
 * @type {(rulebook: Rulebook, letter: string, index: number, enemies: Offset[]) => Promise<Diagram>}
 */
export const diagram = ({ name, definition }, letter, index, enemies) =>
  ask("diagram", { body: { variant: name, letter, index, enemies }, definition });

/**
 * A random start, if the game shuffles its pieces.
 * @type {(rules: Rules) => Promise<string | null>}
 */
export const shuffledStart = ({ variant, definition }) => ask("shuffle", { body: { variant }, definition });

/**
 * A FEN as Circlet writes it, and what had to be dropped from it.
 * @type {(rules: Rules, fen: string) => Promise<{ fen: string, notes: string[] }>}
 */
export const readFen = ({ variant, definition }, fen) => ask("fen", { body: { variant, fen }, definition });

/** @type {(rules: Rules, game: GameText) => Promise<View>} */
export const view = ({ definition }, game) => ask("view", { body: { game }, definition });

/** @type {(rules: Rules, game: GameText, text: string) => Promise<LegalMove>} */
export const readMove = ({ definition }, game, text) => ask("move", { body: { game, text }, definition });

/**
 * A file is read first, since `fetch` reports one that has vanished as it does a lost server.
 * @param {Blob} file
 */
async function contents(file) {
  if (file.size > 16 << 20) throw new Error("that is too large; a PGN file may have 16 MB");
  return new Blob([await file.arrayBuffer()]);
}

/**
 * Games that name no variant are of the assumed one. Without one they are chess, or failing that the fallback.
 * @type {(file: Blob, definition: string | null, variants: { assumed: string } | { fallback: string }) => Promise<PgnEntry[]>}
 */
export async function readPgn(file, definition, variants) {
  return ask("pgn/read", { body: await contents(file), definition, ...variants });
}

/** @type {(pgn: string, definition: string | null) => Promise<PgnTree>} */
export const unfold = (pgn, definition) => ask("pgn/tree", { body: limited(pgn, 16, "a game"), definition });

/**
 * The PGN of a game. It is `null` while the server is away, since saving should not wait for that.
 * @type {(rules: Rules, record: object) => Promise<string | null>}
 */
export async function writePgn({ definition }, record) {
  try {
    return await (await send("pgn/write", { body: record, definition })).text();
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    outage ??= reconnect();
    return null;
  }
}

/**
 * The variants in which a FEN or PGN is legal.
 * @type {(text: Blob, definition: string | null) => Promise<string[]>}
 */
export const fit = async (text, definition) => ask("fit", { body: await contents(text), definition });

/** @type {(response: Response) => AsyncGenerator<Update>} */
async function* linesOf(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
}

/**
 * The updates of a search, which starts again if the server does. Aborting stops it there too.
 * @param {"search" | "evaluations" | "review"} path
 * @param {Rules} rules
 * @param {object} body
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Update>}
 */
export async function* updates(path, { definition }, body, signal) {
  for (;;) {
    try {
      for await (const update of linesOf(await send(path, { body, definition, signal }))) {
        signal.throwIfAborted();
        yield update;
      }
      return;
    } catch (error) {
      await recover(error, signal);
    }
  }
}
