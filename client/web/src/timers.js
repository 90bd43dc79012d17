// Timers that keep their pace in a hidden tab.
//
// A browser slows a hidden page's timers to one a second, or even one a minute, and the server
// would take the player for lost. It does not slow a Worker's.

/** @type {Worker | undefined} */
let clock;
/** @type {Map<number, () => void>} */
const waiting = new Map();
let nextId = 0;

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export function delay(milliseconds) {
  if (!globalThis.document) {
    return new Promise((resolve) => setTimeout(resolve, milliseconds));
  }
  // The Worker is started early, since its script may be out of reach later.
  const worker = (clock ??= startClock());
  return new Promise((resolve) => {
    if (document.hidden) {
      waiting.set(nextId, resolve);
      worker.postMessage({ id: nextId++, milliseconds });
    } else {
      setTimeout(resolve, milliseconds);
    }
  });
}

/** @returns {Worker} */
function startClock() {
  const worker = new Worker(new URL("clock-worker.js", import.meta.url));
  worker.onmessage = ({ data: id }) => {
    waiting.get(id)?.();
    waiting.delete(id);
  };
  return worker;
}
