// Runs the room of a game that the page hosts. See hosted-room.js.

import { initSync, WorkerRoom } from "./korok.js";
import { PortSession } from "./port-session.js";
import { startWorkers } from "./workers.js";

/** @param {MessageEvent<{ program: WebAssembly.Module, setUp: Uint8Array }>} start */
self.onmessage = ({ data: { program, setUp } }) => {
  initSync({ module: program });
  // The room's tiles come from a Worker of its own, so that its ticks do not wait for them.
  startWorkers(program, 1);
  const room = new WorkerRoom(setUp, (/** @type {Uint8Array} */ news) => self.postMessage(news));

  self.onmessage = ({ data }) => {
    if (data instanceof MessagePort) {
      room.accept(new PortSession(data));
    } else {
      self.onmessage = null;
      room.free();
    }
  };
};
