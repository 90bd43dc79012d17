// One Worker of the pool. Its first message is the compiled program, and the rest are jobs.

import { initSync, runJob } from "./korok.js";

self.onmessage = ({ data: program }) => {
  initSync({ module: program });
  self.onmessage = ({ data: { name, input } }) => {
    const output = runJob(name, input);
    self.postMessage(output, { transfer: [output.buffer] });
  };
};
