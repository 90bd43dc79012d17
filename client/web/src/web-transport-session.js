// One open WebTransport session.

import { Session } from "./session.js";

/** The close code that tells the server that the player chose to go. */
const PLAYER_LEFT_CODE = 1;
/** Inputs are repeated until they are acknowledged, so none need wait behind more than this. */
const MAX_UNSENT_DATAGRAMS = 8;
const MAX_REASON_BYTES = 1024;
const STATS_INTERVAL_MS = 1000;

export class WebTransportSession extends Session {
  #transport;
  #streamWriter;
  #datagramWriter;
  #unsentDatagrams = 0;
  #statsTimer;

  /**
   * @param {WebTransport} transport
   * @param {WebTransportBidirectionalStream} stream
   * @param {number} addressIndex Which of the invite's addresses answered.
   */
  constructor(transport, stream, addressIndex) {
    super();
    this.addressIndex = addressIndex;
    this.#transport = transport;
    this.#streamWriter = stream.writable.getWriter();
    this.#datagramWriter = datagramsOut(transport).getWriter();
    this.#statsTimer = setInterval(() => this.#readStats().catch(ignore), STATS_INTERVAL_MS);

    // A stream fails when the session ends, and `closed` then says why.
    this.#readChunks(stream.readable).catch(ignore);
    this.#readDatagrams().catch(ignore);
    this.#readReason().catch(ignore);
    transport.closed.then(
      ({ closeCode = 0, reason }) => {
        this.#end(
          reason ? Uint8Array.of(closeCode, ...new TextEncoder().encode(reason)) : undefined,
        );
      },
      () => this.#end(undefined),
    );
  }

  /** @param {Uint8Array} bytes */
  sendChunk(bytes) {
    this.unsentChunks++;
    this.#streamWriter.write(bytes).then(() => this.unsentChunks--, ignore);
  }

  /** @param {Uint8Array} bytes */
  sendDatagram(bytes) {
    if (this.#unsentDatagrams < MAX_UNSENT_DATAGRAMS) {
      this.#unsentDatagrams++;
      this.#datagramWriter.write(bytes).then(() => this.#unsentDatagrams--, ignore);
    }
  }

  /** @param {Uint8Array | undefined} reason A client's only reason is that its player has left. */
  close(reason) {
    this.#end(undefined);
    try {
      this.#transport.close({ closeCode: reason ? PLAYER_LEFT_CODE : 0 });
    } catch {
      // Some browsers throw if the session has ended already.
    }
  }

  /** @param {Uint8Array | undefined} reason */
  #end(reason) {
    clearInterval(this.#statsTimer);
    this.end(reason);
  }

  /** @param {ReadableStream<Uint8Array>} readable */
  async #readChunks(readable) {
    for await (const chunk of itemsOf(readable)) {
      await this.addChunk(chunk);
    }
  }

  async #readDatagrams() {
    for await (const datagram of itemsOf(this.#transport.datagrams.readable)) {
      this.addDatagram(datagram);
    }
  }

  /** The server sends its reason on a stream of its own, since a closing packet may be lost. */
  async #readReason() {
    const { value: stream } = await this.#transport.incomingUnidirectionalStreams
      .getReader()
      .read();
    /** @type {number[]} */
    const reason = [];
    for await (const chunk of itemsOf(stream)) {
      reason.push(...chunk.subarray(0, MAX_REASON_BYTES - reason.length));
    }
    this.#end(Uint8Array.from(reason));
  }

  async #readStats() {
    /** @type {WebTransport & { getStats?: () => Promise<{ smoothedRtt?: number }> }} */
    const transport = this.#transport;
    this.roundTripMs = (await transport.getStats?.())?.smoothedRtt ?? 0;
  }
}

function ignore() {}

/**
 * Safari has only the newer of the two ways to send datagrams, and Chrome only the older.
 * @param {WebTransport} transport
 * @returns {WritableStream<Uint8Array>}
 */
function datagramsOut(transport) {
  /** @type {WebTransportDatagramDuplexStream & { createWritable?: () => WritableStream }} */
  const datagrams = transport.datagrams;
  return datagrams.createWritable?.() ?? datagrams.writable;
}

/**
 * Safari cannot iterate over a stream itself.
 * @param {ReadableStream<Uint8Array>} readable
 * @returns {AsyncGenerator<Uint8Array>}
 */
async function* itemsOf(readable) {
  const reader = readable.getReader();
  for (let item = await reader.read(); !item.done; item = await reader.read()) {
    yield item.value;
  }
}
