// Synthesises and mixes the sound, as the player in the audio thread asks for it.

import { initSync, WorkerMixer } from "./korok.js";

/** @param {MessageEvent<{ program: WebAssembly.Module, player: MessagePort }>} setUp */
self.onmessage = ({ data: { program, player } }) => {
  initSync({ module: program });

  self.onmessage = ({ data: firstUpdate }) => {
    const mixer = new WorkerMixer(firstUpdate);
    self.onmessage = ({ data: update }) => mixer.update(update);
    player.onmessage = ({ data: blockCount }) => {
      const samples = mixer.mix(blockCount);
      player.postMessage(samples, [samples.buffer]);
    };
  };
};
