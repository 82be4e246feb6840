// Runs one of Circlet's WebAssembly modules, in a browser or in Node.js. src/bridge.rs is the other half.

/** How long a call that yields keeps the event loop waiting. */
const SLICE_MILLISECONDS = 15;
const SIGNALS = { stop: 1, ponderhit: 2, pause: 3 };

/**
 * @typedef {object} Host
 * @property {(name: string) => Uint8Array | null} file Reads a network, such as `shogi.network`.
 * @property {() => "stop" | "ponderhit" | null} interruption A search asks this every few hundred nodes.
 */
/** @typedef {(string | Uint8Array)[]} Arguments */
/** @typedef {(message: string) => void} Listener */

const { Suspending, promising } = /** @type {any} */ (WebAssembly);

/** Whether this runtime can suspend WebAssembly. If not, `callYielding` blocks its thread too. */
export const CAN_YIELD = Boolean(Suspending);

/** Settles after the messages that are waiting, and without the least delay of a timer. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).then(() => port1.close());
}

/**
 * An instance takes one call at a time. After a call that throws, it must be replaced.
 * @param {WebAssembly.Module} module
 * @param {Host} host
 */
export async function instantiate(module, host) {
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder("utf-8", { ignoreBOM: true })];
  /** @type {{ args: Arguments, listener: Listener }} */
  let current;
  /** @type {Uint8Array | null | undefined} */
  let offered;
  let pauseAt = Infinity;

  /** Addresses arrive as signed numbers. @type {(start: number, length?: number) => Uint8Array} */
  const memory = (start, length) => new Uint8Array(exports.memory.buffer, start >>> 0, length);
  /** @type {(start: number, length: number) => string} */
  const text = (start, length) => decoder.decode(memory(start, length));
  /** @param {string | Uint8Array | null | undefined} bytes */
  const offer = (bytes) =>
    (offered = typeof bytes === "string" ? encoder.encode(bytes) : bytes)?.length ?? -1;

  async function pause() {
    await nextTask();
    pauseAt = performance.now() + SLICE_MILLISECONDS;
  }

  /** @type {Record<string, (first: number, second: number) => unknown>} */
  const imports = {
    now: () => performance.timeOrigin + performance.now(),
    poll() {
      const signal = host.interruption() ?? (performance.now() >= pauseAt && "pause");
      return signal ? SIGNALS[signal] : 0;
    },
    pause: CAN_YIELD ? new Suspending(pause) : pause,
    offer_argument: (index) => offer(current.args[index]),
    offer_file: (start, length) => offer(host.file(text(start, length))),
    take(start) {
      memory(start).set(offered ?? []);
      offered = null;
    },
    send: (start, length) => current.listener(text(start, length)),
    fail(start, length) {
      throw new Error(text(start, length));
    },
  };
  /** @type {any} */
  const { exports } = await WebAssembly.instantiate(module, { host: imports });
  exports.report_panics();

  /** Runs an export, and returns its number if it has one. @type {(name: string, args: Arguments, listener: Listener) => number} */
  function call(name, args, listener) {
    [current, pauseAt] = [{ args, listener }, Infinity];
    return exports[name]();
  }

  /**
   * The same, but the event loop runs now and then, so that a message can interrupt a search.
   * @type {(name: string, args: Arguments, listener: Listener) => Promise<number>}
   */
  async function callYielding(name, args, listener) {
    if (!CAN_YIELD) return call(name, args, listener);
    [current, pauseAt] = [{ args, listener }, performance.now() + SLICE_MILLISECONDS];
    return promising(exports[name])();
  }

  return { call, callYielding };
}
