// A flag that one thread raises, and that a worker can see without leaving its search.
//
// Shared memory would do, but a browser has it only on pages with special headers. There the flag is
// the URL of an empty blob, and raising it revokes the URL, so that a synchronous request fails.

/** @typedef {Int32Array | string} Flag */

/** @returns {Flag} */
export function newFlag() {
  return typeof SharedArrayBuffer === "function"
    ? new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT))
    : URL.createObjectURL(new Blob());
}

/**
 * Every flag must be raised in the end, since that frees it.
 * @param {Flag} flag
 */
export function raise(flag) {
  if (typeof flag === "string") URL.revokeObjectURL(flag);
  else Atomics.store(flag, 0, 1);
}

/** @param {Flag} flag */
export function isRaised(flag) {
  if (typeof flag !== "string") return Atomics.load(flag, 0) === 1;
  try {
    const request = new XMLHttpRequest();
    request.open("GET", flag, false);
    request.send();
    return false;
  } catch {
    return true;
  }
}

/** A content security policy that forbids blobs makes every flag look raised. */
export function flagsWork() {
  const trial = newFlag();
  const works = !isRaised(trial);
  raise(trial);
  return works;
}
