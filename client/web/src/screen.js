// The canvas, and what the game needs to know of the screen and the tab.

import { element } from "./dom.js";

/**
 * Puts a new canvas in the old one's place. Each graphics device gets its own.
 * @returns {HTMLCanvasElement}
 */
export function replaceCanvas() {
  const canvas = document.createElement("canvas");
  canvas.ariaLabel = element("canvas").ariaLabel;
  element("canvas").replaceWith(canvas);
  return canvas;
}

/**
 * How much of the top, right, bottom and left is hidden by a notch, a bar or a keyboard.
 * @returns {Float32Array}
 */
export function safeAreaInsets() {
  const style = getComputedStyle(element("#safe-area"));
  let top = parseFloat(style.paddingTop);
  let bottom = parseFloat(style.paddingBottom);
  const visible = window.visualViewport;
  if (visible && document.activeElement instanceof HTMLInputElement) {
    top = Math.max(top, visible.offsetTop);
    bottom = Math.max(bottom, document.body.clientHeight - visible.offsetTop - visible.height);
  }
  return Float32Array.of(
    top,
    parseFloat(style.paddingRight),
    bottom,
    parseFloat(style.paddingLeft),
  );
}

/** @type {MediaQueryList | undefined} */
let coarsePointer;

/** @returns {boolean} */
export function isTouchFirst() {
  coarsePointer ??= matchMedia("(pointer: coarse)");
  return coarsePointer.matches;
}

/** @returns {boolean} */
export function hasPageFocus() {
  return document.hasFocus();
}

/**
 * The invite in the page's URL, or an empty text.
 * @returns {string}
 */
export function linkInUrl() {
  return location.hash.slice(1);
}

/** @returns {string} */
export function urlOfPage() {
  return location.origin + location.pathname;
}

/** @param {(link: string) => void} callback */
export function onLinkChange(callback) {
  window.addEventListener("hashchange", () => {
    if (linkInUrl()) {
      callback(linkInUrl());
    }
  });
}

/** Lets the browser keep its own keys, such as those that reload. The canvas would take them all. */
export function keepBrowserShortcuts() {
  /** @param {KeyboardEvent} event */
  const keepFromCanvas = (event) => {
    const isShortcut = event.metaKey || (event.ctrlKey && !document.pointerLockElement);
    if (event.target instanceof HTMLCanvasElement && (isShortcut || event.code === "F5")) {
      event.stopPropagation();
    }
  };
  window.addEventListener("keydown", keepFromCanvas, { capture: true });
}
