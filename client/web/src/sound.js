// Starts the sound at the first click or key, which is when a browser allows it.
//
//   the game --updates--> sound-worker.js (mixes) <--asks, samples--> sound-worklet.js (plays)

let sampleRate = 0;
/** @type {AudioContext | undefined} */
let context;
/** @type {Worker | undefined} */
let mixer;

/** @param {number} rate */
export function enableSound(rate) {
  sampleRate = rate;
}

/** @param {Uint8Array} update */
export function sendToMixer(update) {
  if (context?.state === "running") {
    mixer?.postMessage(update);
  }
}

/** @param {WebAssembly.Module} program */
export function watchForSoundPermission(program) {
  const onGesture = () => {
    if (!context && sampleRate) {
      context = new AudioContext({ sampleRate, latencyHint: "interactive" });
      connectMixer(context, program).catch((error) => console.warn(`no sound: ${error}`));
    }
    // A phone call or a locked screen suspends the sound too.
    context?.resume();
  };
  for (const type of ["pointerup", "keydown"]) {
    window.addEventListener(type, onGesture, { capture: true });
  }
}

/**
 * @param {AudioContext} audio
 * @param {WebAssembly.Module} program
 */
async function connectMixer(audio, program) {
  await audio.audioWorklet.addModule(new URL("sound-worklet.js", import.meta.url));
  const player = new AudioWorkletNode(audio, "player", {
    numberOfInputs: 0,
    outputChannelCount: [2],
  });
  player.connect(audio.destination);
  mixer = new Worker(new URL("sound-worker.js", import.meta.url), { type: "module" });
  mixer.postMessage({ program, player: player.port }, [player.port]);
}
