// Finds the page's own elements.

/**
 * Returns an element that index.html is known to have.
 * @param {string} selector
 * @returns {HTMLElement}
 */
export function element(selector) {
  const found = document.querySelector(selector);
  if (!(found instanceof HTMLElement)) {
    throw new Error(`the page has no ${selector}`);
  }
  return found;
}

/**
 * Gives the game a press and release of a key that went elsewhere, or that the browser kept.
 * @param {string} key A key whose name and code are the same, such as `Escape`.
 * @param {boolean} [shiftKey]
 */
export function pressKeyOnCanvas(key, shiftKey = false) {
  for (const type of ["keydown", "keyup"]) {
    element("canvas").dispatchEvent(new KeyboardEvent(type, { key, code: key, shiftKey }));
  }
}
