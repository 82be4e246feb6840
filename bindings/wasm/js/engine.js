// The caller's end of the engine's worker.
//
// The worker reads no message while it searches. So the lines that follow a `go` wait here, and those
// that cannot wait for its end raise a flag that the search looks at.

import { newFlag, raise } from "./flag.js";

/** @import { Flags, Notice, Request, Work } from "./messages.js" */

const COMMAND =
  /(?<!\S)(uci|debug|isready|setoption|register|ucinewgame|position|go|stop|ponderhit|quit|d)(?!\S)/;

/**
 * UCI skips unknown words before a command.
 * @param {Request} request
 */
const commandOf = (request) => ("line" in request && request.line.match(COMMAND)?.[0]) || "";

/**
 * @typedef {object} Thread
 * @property {(request: Request) => void} postMessage
 * @property {() => unknown} terminate
 * @typedef {(hear: (notice: Notice) => void, fail: (error: Error) => void) => Thread} Spawn
 */

/** The engine, which speaks UCI from a worker of its own. */
export class Engine {
  /**
   * Called if the worker fails, which ends the engine. By default the error is thrown.
   * @type {(error: Error) => void}
   */
  onerror = (error) => {
    throw error;
  };

  /** @type {Thread | null} */
  #thread;
  /** @type {Set<(line: string) => void>} */
  #listeners = new Set();
  /** @type {Request[]} */
  #waiting = [];
  /** @type {{ flags: Flags, isLast: boolean, work?: Work } | null} */
  #job = null;

  /** @param {Spawn} spawn */
  constructor(spawn) {
    this.#thread = spawn(
      (notice) => this.#hear(notice),
      (error) => {
        this.terminate();
        this.onerror(error);
      },
    );
  }

  /**
   * Sends one or more lines of UCI. Once the engine has ended, they are ignored.
   * @param {string} text
   */
  postMessage(text) {
    if (typeof text !== "string") throw new TypeError(`a command must be a string, not ${typeof text}`);
    this.#send(text.split("\n").map((line) => ({ line })));
  }

  /**
   * Gives the engine a file that the option `VariantPath` or `EvalFile` can then name.
   * @param {string} name
   * @param {string | Uint8Array | ArrayBuffer} contents
   */
  writeFile(name, contents) {
    if (typeof contents === "string") contents = new TextEncoder().encode(contents);
    if (!(contents instanceof Uint8Array || contents instanceof ArrayBuffer)) {
      throw new TypeError("a file's contents must be a string, a Uint8Array or an ArrayBuffer");
    }
    this.#send([{ name: String(name), contents: new Uint8Array(contents).slice() }]);
  }

  /** @param {(line: string) => void} listener It is given each line that the engine says. */
  addMessageListener(listener) {
    this.#listeners.add(listener);
  }

  /** @param {(line: string) => void} listener */
  removeMessageListener(listener) {
    this.#listeners.delete(listener);
  }

  /** Ends the engine at once, where `quit` first lets it answer the commands before. */
  terminate() {
    this.#thread?.terminate();
    this.#thread = null;
    this.#waiting = [];
    this.#endJob();
  }

  /** @param {Request[]} requests */
  #send(requests) {
    if (!this.#thread) return;
    for (const request of requests) this.#waiting.push(request);
    this.#advance();
  }

  /** @param {Notice} notice */
  #hear(notice) {
    if ("line" in notice) return this.#say(notice.line);
    if (!this.#job) return;
    if ("begins" in notice) this.#job.work = notice.begins;
    else if (this.#job.isLast) this.terminate();
    else this.#endJob();
    this.#advance();
  }

  /** @param {string} line */
  #say(line) {
    if (this.#thread) [...this.#listeners].forEach((listener) => listener(line));
  }

  #endJob() {
    Object.values(this.#job?.flags ?? {}).forEach(raise);
    this.#job = null;
  }

  #advance() {
    for (let request; !this.#job && (request = this.#waiting.shift());) {
      const command = commandOf(request);
      if (command === "go" || command === "quit") {
        this.#job = { flags: { stop: newFlag(), ponderhit: newFlag() }, isLast: command === "quit" };
        request = { ...request, flags: this.#job.flags };
      }
      this.#thread?.postMessage(request);
    }
    this.#interrupt();
  }

  #interrupt() {
    const job = this.#job;
    if (!job) return;
    const commands = this.#waiting.map(commandOf);
    /** @param {string[]} names */
    const firstOf = (...names) => commands.find((command) => names.includes(command));

    if (job.work === "pondering" && firstOf("ponderhit", "go") === "ponderhit") {
      raise(job.flags.ponderhit);
      job.work = "finite";
    }
    const isOpenEnded = job.work === "endless" || job.work === "pondering";
    if (firstOf("stop", "quit") || (isOpenEnded && firstOf("go", "ucinewgame"))) {
      raise(job.flags.stop);
    } else if (isOpenEnded || job.work === "finite") {
      for (const command of commands) if (command === "isready") setTimeout(() => this.#say("readyok"));
      this.#waiting = this.#waiting.filter((_, index) => commands[index] !== "isready");
    }
  }
}
