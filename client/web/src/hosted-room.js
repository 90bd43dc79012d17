// The page's handle on a game that it hosts. The room is in a Worker, whose timers a browser does
// not slow when the tab is hidden.

import { PortSession } from "./port-session.js";
import { compiledProgram, reportWorkerError } from "./workers.js";

/** A room that has been stopped has this long to tell its guests. */
const FAREWELL_MS = 3000;

export class HostedRoom {
  /**
   * The latest news from the room.
   * @type {Uint8Array | undefined}
   */
  news;

  #worker = new Worker(new URL("room-worker.js", import.meta.url), { type: "module" });
  #stopping = new AbortController();

  /** @param {Uint8Array} setUp */
  constructor(setUp) {
    this.#worker.onmessage = ({ data }) => (this.news = data);
    this.#worker.onerror = reportWorkerError;
    this.#worker.postMessage({ program: compiledProgram(), setUp });

    const { signal } = this.#stopping;
    // The browser then asks before the tab is closed or reloaded, which would end everyone's game.
    window.addEventListener("beforeunload", (event) => event.preventDefault(), { signal });
    window.addEventListener("pagehide", () => this.stop(), { signal });
    // Chrome does not freeze or discard a hidden tab that holds a lock.
    const stopped = new Promise((resolve) => signal.addEventListener("abort", resolve));
    navigator.locks.request("korok-hosting", { mode: "shared" }, () => stopped).catch(console.warn);
  }

  /** @returns {PortSession} */
  connect() {
    const { port1, port2 } = new MessageChannel();
    this.#worker.postMessage(port2, [port2]);
    return new PortSession(port1);
  }

  stop() {
    if (!this.#stopping.signal.aborted) {
      this.#stopping.abort();
      this.#worker.postMessage("stop");
      setTimeout(() => this.#worker.terminate(), FAREWELL_MS);
    }
  }
}

/**
 * The URL that a link to this game begins with.
 * @returns {string}
 */
export function pageUrl() {
  return location.origin + location.pathname;
}

/**
 * The URL of the relay that served this page, if one did. Its query has any access token.
 * @returns {string | undefined}
 */
export function relayOfPage() {
  return "isRelay" in document.body.dataset ? `${location.origin}/${location.search}` : undefined;
}
