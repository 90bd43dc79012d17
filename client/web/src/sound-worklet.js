// Plays samples on the browser's audio thread, and asks the mixer for more before they run out.

/** Each request is for 512 frames, which is 12 ms. */
const BLOCKS_PER_REQUEST = 4;
/** This many requests are always queued or on their way. That outlasts the synthesis of an effect. */
const REQUESTS_AHEAD = 6;

class Player extends AudioWorkletProcessor {
  /**
   * The chunks to play, each with left and right samples interleaved.
   * @type {Float32Array[]}
   */
  #chunks = [];
  #samplesPlayed = 0;

  constructor() {
    super();
    this.port.onmessage = ({ data }) => this.#chunks.push(data);
    for (let request = 0; request < REQUESTS_AHEAD; request++) {
      this.port.postMessage(BLOCKS_PER_REQUEST);
    }
  }

  /**
   * @param {Float32Array[][]} _inputs
   * @param {Float32Array[][]} outputs
   * @returns {boolean}
   */
  process(_inputs, [[left, right]]) {
    for (let frame = 0; frame < left.length && this.#chunks.length > 0; frame++) {
      const [chunk] = this.#chunks;
      left[frame] = chunk[this.#samplesPlayed++];
      right[frame] = chunk[this.#samplesPlayed++];
      if (this.#samplesPlayed === chunk.length) {
        this.#chunks.shift();
        this.#samplesPlayed = 0;
        this.port.postMessage(BLOCKS_PER_REQUEST);
      }
    }
    return true;
  }
}

registerProcessor("player", Player);
