// What outlasts the page: the player's documents, and the pictures that they take.

/** Other pages may share this origin, as they do on GitHub Pages. */
const KEY_PREFIX = "korok/";
/** A download has begun by this time, and no longer needs its URL. */
const DOWNLOAD_START_MS = 60_000;

/**
 * Throws if the browser allows the page no storage.
 * @param {string} name
 * @returns {string | null}
 */
export function readDocument(name) {
  return localStorage.getItem(KEY_PREFIX + name);
}

/**
 * Throws if there is no storage, or it is full. The old text is then kept.
 * @param {string} name
 * @param {string} text
 */
export function writeDocument(name, text) {
  localStorage.setItem(KEY_PREFIX + name, text);
}

/**
 * @param {Uint8Array<ArrayBuffer>} png
 * @returns {string} The name of the file.
 */
export function downloadPicture(png) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([png], { type: "image/png" }));
  link.download = `korok-${Date.now()}.png`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_START_MS);
  return link.download;
}
