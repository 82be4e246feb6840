// Talks to the server, which alone knows the rules.

/**
 * @param {string} path
 * @param {RequestInit} options
 */
async function request(path, options) {
  const response = await fetch(`api/${path}`, options).catch((error) => {
    throw options.signal?.aborted
      ? error
      : new Error("Circlet does not answer. Is `circlet serve` still running?");
  });
  if (response.status === 413) throw new Error("that is too large; a PGN file may have 16 MB");
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @type {(path: string, body: object, signal?: AbortSignal) => Promise<Response>} */
const post = (path, body, signal) =>
  request(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal,
  });

/** @type {() => Promise<string[]>} */
export const variants = async () => (await request("variants", {})).json();

/** @type {(name: string) => Promise<Rulebook>} */
export const rulebook = async (name) => (await post("variant", { name })).json();

/** @type {(game: GameText, ply: number) => Promise<View>} */
export const view = async (game, ply) => (await post("view", { game, ply })).json();

/** @type {(game: GameText, text: string) => Promise<Move>} */
export const readMove = async (game, text) => (await post("move", { game, text })).json();

/** @type {(file: Blob) => Promise<PgnEntry[]>} */
export const readPgn = async (file) => (await request("pgn/read", { method: "POST", body: file })).json();

/** @type {(record: { game: GameText, white: string, black: string, result: string | null }) => Promise<string>} */
export const writePgn = async (record) => (await post("pgn/write", record)).text();

/**
 * The updates of a search. Aborting stops it on the server too.
 * @param {"search" | "evaluations"} path
 * @param {object} body
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Update>}
 */
export async function* updates(path, body, signal) {
  const reader = (await post(path, body, signal)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      signal.throwIfAborted();
      yield JSON.parse(line);
    }
  }
}
