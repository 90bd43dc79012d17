// Either end of the connection between a host's page and its room's Worker.
//
// A port has no flow control. What can pile up is bounded all the same, since the room gives up on
// a page that has been silent for six seconds, and the page on a room sooner than that.

import { Session } from "./session.js";

export class PortSession extends Session {
  #port;

  /** @param {MessagePort} port */
  constructor(port) {
    super();
    this.#port = port;
    port.onmessage = ({ data: { chunk, datagram, reason } }) => {
      if (chunk) {
        this.addChunk(chunk);
      } else if (datagram) {
        this.addDatagram(datagram);
      } else {
        this.end(reason);
      }
    };
  }

  /** @param {Uint8Array} chunk */
  sendChunk(chunk) {
    this.#port.postMessage({ chunk });
  }

  /** @param {Uint8Array} datagram */
  sendDatagram(datagram) {
    this.#port.postMessage({ datagram });
  }

  /** @param {Uint8Array | undefined} reason */
  close(reason) {
    this.#port.postMessage({ reason });
    this.#port.close();
    this.end(undefined);
  }
}
