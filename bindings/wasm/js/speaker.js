// The worker's end of the engine.

import { instantiate } from "./bridge.js";
import { flagsWork, isRaised } from "./flag.js";

/** @import { Flags, Notice, Request, Work } from "./messages.js" */

/** src/package/uci.rs puts this before a name that comes from an option. */
const USER_FILE = "user:";

/**
 * The milliseconds between two looks at the flags. In a busy browser a look is slow, and must not take
 * much of the search's time.
 * @param {number} cost The milliseconds that the last look took.
 */
const restAfter = (cost) => Math.min(10 + 20 * cost, 150);

/**
 * @typedef {object} Platform
 * @property {(notice: Notice) => void} post
 * @property {(name: string) => Uint8Array} readNetwork It throws if it fails.
 * @property {(path: string) => Uint8Array | null} readFile
 */

/**
 * @param {WebAssembly.Module} module
 * @param {Platform} platform
 * @returns {Promise<(request: Request) => void>}
 */
export async function speaker(module, { post, readNetwork, readFile }) {
  /** @type {Map<string, Uint8Array>} */
  const files = new Map();
  /** @type {{ flags?: Flags, work?: Work, nextLook: number, seen: "stop" | "ponderhit" | null }} */
  let job;

  /** @param {string} name */
  function file(name) {
    if (name.startsWith(USER_FILE)) {
      const path = name.slice(USER_FILE.length);
      return files.get(path) ?? readFile(path);
    }
    try {
      return readNetwork(name);
    } catch (error) {
      post({ line: `info string playing without ${name}, which cannot be loaded: ${error}` });
      return null;
    }
  }

  function interruption() {
    const now = performance.now();
    if (job.flags && job.seen !== "stop" && now >= job.nextLook) {
      if (isRaised(job.flags.stop)) job.seen = "stop";
      else if (job.work === "pondering" && !job.seen && isRaised(job.flags.ponderhit)) job.seen = "ponderhit";
      const after = performance.now();
      job.nextLook = after + restAfter(after - now);
    }
    return job.seen;
  }

  /** @param {string} message */
  function relay(message) {
    /** @type {Notice} */
    const notice = JSON.parse(message);
    if ("begins" in notice) job.work = notice.begins;
    post(notice);
  }

  const { call } = await instantiate(module, { file, interruption });
  const canBeStopped = flagsWork();
  if (!canBeStopped) {
    post({ line: "info string stop and ponderhit cannot work: the page's connect-src must allow blob:" });
  }

  return (request) => {
    if ("contents" in request) return void files.set(request.name, request.contents);
    job = {
      flags: canBeStopped ? request.flags : undefined,
      nextLook: performance.now() + restAfter(0),
      seen: null,
    };
    call("uci", [request.line], relay);
    if (request.flags) post({ done: true });
  };
}
