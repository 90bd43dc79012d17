// One end of a connection, as queues that the game can poll without waiting.
//
// A subclass has `sendChunk`, `sendDatagram` and `close`, which is given the reason as bytes unless
// the connection is merely dropped.

/** Snapshots that pile up during a stall are stale, so beyond this many the oldest are dropped. */
const MAX_QUEUED_DATAGRAMS = 64;
/** Beyond this many chunks, `addChunk` waits, and flow control then holds the sender back. */
const MAX_QUEUED_CHUNKS = 64;

export class Session {
  /** The chunks that the browser has yet to take. */
  unsentChunks = 0;
  /** This stays zero in a browser that gives no statistics. */
  roundTripMs = 0;
  /**
   * Why the session ended, once it has: a close code and a sentence, or nothing if it was lost.
   * @type {Uint8Array | undefined}
   */
  ending;

  /** @type {Uint8Array[]} */
  #chunks = [];
  /** @type {Uint8Array[]} */
  #datagrams = [];
  #onArrival = () => {};
  #onRoomForChunk = () => {};

  /** @returns {Uint8Array | undefined} */
  takeChunk() {
    this.#onRoomForChunk();
    return this.#chunks.shift();
  }

  /** @returns {Uint8Array | undefined} */
  takeDatagram() {
    return this.#datagrams.shift();
  }

  /**
   * Resolves when something next arrives, or the session ends.
   * @returns {Promise<void>}
   */
  nextArrival() {
    return new Promise((resolve) => (this.#onArrival = resolve));
  }

  /**
   * Queues a piece of the reliable stream, and resolves when there is room for another.
   * @param {Uint8Array} chunk
   */
  async addChunk(chunk) {
    this.#chunks.push(chunk);
    this.#onArrival();
    if (this.#chunks.length >= MAX_QUEUED_CHUNKS) {
      await new Promise((resolve) => (this.#onRoomForChunk = () => resolve(undefined)));
    }
  }

  /** @param {Uint8Array} datagram */
  addDatagram(datagram) {
    if (this.#datagrams.push(datagram) > MAX_QUEUED_DATAGRAMS) {
      this.#datagrams.shift();
    }
    this.#onArrival();
  }

  /** @param {Uint8Array | undefined} reason */
  end(reason) {
    this.ending ??= reason ?? new Uint8Array();
    this.#onArrival();
  }
}
