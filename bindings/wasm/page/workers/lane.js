// A worker, and the requests that wait for it.

import { CAN_YIELD } from "./bridge.js";

/**
 * How long a worker has to stop before it is replaced. Asking is better where it can hear: it keeps its
 * hash table, and Chromium lets a terminated worker run on for two seconds.
 */
const PATIENCE_MILLISECONDS = CAN_YIELD ? 500 : 20;

/** @typedef {{ module: WebAssembly.Module, request: string, body: string | Uint8Array }} Order */
/** @typedef {{ message: string } | { network: string, isFetched: boolean } | { failure: string | null }} Report */

export class Lane {
  /** @type {Worker | null} */
  #worker = null;
  /** The one that the worker has. @type {WebAssembly.Module | null} */
  #module = null;
  /** Settles when the last request in line is over. @type {Promise<unknown>} */
  #last = Promise.resolve();
  #noteNetwork;

  /** @param {(name: string, isFetched: boolean) => void} noteNetwork Hears of each that the worker asks for. */
  constructor(noteNetwork) {
    this.#noteNetwork = noteNetwork;
  }

  /** @type {(order: Order, listener: (message: string) => void, signal?: AbortSignal) => Promise<void>} */
  run(order, listener, signal) {
    const turn = this.#last.then(() => this.#carryOut(order, listener, signal));
    this.#last = turn.catch(() => {});
    return turn;
  }

  #discard() {
    if (this.#worker) Object.assign(this.#worker, { onmessage: null, onerror: null }).terminate();
    this.#worker = this.#module = null;
  }

  /** @type {(order: Order, listener: (message: string) => void, signal?: AbortSignal) => Promise<void>} */
  async #carryOut({ module, request, body }, listener, signal) {
    signal?.throwIfAborted();
    const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
    const { promise, resolve, reject } = Promise.withResolvers();
    worker.onmessage = (/** @type {MessageEvent<Report>} */ { data }) => {
      if ("message" in data) listener(data.message);
      else if ("network" in data) this.#noteNetwork(data.network, data.isFetched);
      else if (data.failure === null) resolve(null);
      else reject(new Error(data.failure));
    };
    worker.onerror = () => reject(new Error("the engine could not be started"));
    worker.postMessage({ module: module === this.#module ? null : module, request, body });
    this.#module = module;

    let deadline;
    const stop = () => {
      worker.postMessage("stop");
      deadline = setTimeout(() => reject(signal?.reason), PATIENCE_MILLISECONDS);
    };
    signal?.addEventListener("abort", stop);
    try {
      await promise;
    } catch (error) {
      this.#discard();
      throw error;
    } finally {
      clearTimeout(deadline);
      signal?.removeEventListener("abort", stop);
    }
    signal?.throwIfAborted();
  }
}
