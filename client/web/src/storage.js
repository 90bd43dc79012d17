// What outlasts the page: the player's documents.

/** Other pages may share this origin, as they do on GitHub Pages. */
const KEY_PREFIX = "korok/";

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
 * @param {string} prefix
 * @returns {string[]} The rest of each name that begins with the prefix.
 */
export function listDocuments(prefix) {
  const start = KEY_PREFIX + prefix;
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(start));
  return keys.map((key) => key.slice(start.length));
}

/** @param {string} name */
export function removeDocument(name) {
  localStorage.removeItem(KEY_PREFIX + name);
}
