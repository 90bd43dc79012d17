// Draws a character that the game's own fonts lack, in one of the device's.

/** No real character is larger than this. One with a pile of accents is cut off. */
const MAX_SIDE_PIXELS = 512;

/**
 * @typedef {object} Glyph
 * @property {Uint8Array} rgba
 * @property {number} width
 * @property {number} left The distance from the pen to the picture's left edge.
 * @property {number} top The distance from the baseline down to the picture's top edge.
 * @property {number} advance
 */

/** @type {OffscreenCanvasRenderingContext2D | null | undefined} */
let context;

/**
 * @param {string} cluster
 * @param {number} sizePixels
 * @returns {Glyph | undefined}
 */
export function drawGlyph(cluster, sizePixels) {
  context ??= new OffscreenCanvas(MAX_SIDE_PIXELS, MAX_SIDE_PIXELS).getContext("2d", {
    willReadFrequently: true,
  });
  if (!context) {
    return undefined;
  }
  context.font = `bold ${sizePixels}px sans-serif`;
  context.fillStyle = "white";

  // A pixel on every side leaves room for smoothed edges.
  const metrics = context.measureText(cluster);
  const left = Math.floor(-metrics.actualBoundingBoxLeft) - 1;
  const top = Math.floor(-metrics.actualBoundingBoxAscent) - 1;
  /** @param {number} pixels */
  const toSide = (pixels) => Math.min(Math.max(Math.ceil(pixels) + 1, 1), MAX_SIDE_PIXELS);
  const width = toSide(metrics.actualBoundingBoxRight - left);
  const height = toSide(metrics.actualBoundingBoxDescent - top);

  context.clearRect(0, 0, width, height);
  context.fillText(cluster, -left, -top);
  const rgba = new Uint8Array(context.getImageData(0, 0, width, height).data.buffer);
  return { rgba, width, left, top, advance: metrics.width };
}
