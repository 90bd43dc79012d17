// The cover over the canvas, which shows progress until the game draws, and any problem after that.

import { element } from "./dom.js";

let hasProblem = false;
/** @type {Set<string>} */
const milestones = new Set();

/**
 * @param {string} text
 * @param {number} fraction
 */
export function showProgress(text, fraction) {
  element("#loading p").textContent = text;
  element("#loading progress").setAttribute("value", String(Math.min(fraction, 1)));
}

/**
 * Covers the game with a problem. Only the first is shown, since any others follow from it.
 * @param {string} title
 * @param {string} advice
 */
export function showProblem(title, advice) {
  if (hasProblem) {
    return;
  }
  hasProblem = true;
  element("#problem h2").textContent = title;
  element("#problem p").textContent = advice;
  element("#loading").hidden = true;
  element("#problem").hidden = false;
  element("#cover").hidden = false;
  document.exitPointerLock?.();
}

/** @param {string} message */
export function reportStop(message) {
  showProblem(
    "The game has stopped",
    `${message}\n\nIf you were in a race, reloading takes you back to it.`,
  );
}

/**
 * Is called after every frame.
 * @param {boolean} hasWorld
 * @param {boolean} isInGame
 */
export function reportFrame(hasWorld, isInGame) {
  if (reach("first-frame") && !hasProblem) {
    element("#cover").hidden = true;
  }
  if (isInGame) {
    reach("joined");
  }
  if (hasWorld) {
    reach("world-drawn");
  }
}

/**
 * Leaves the latest frame's state in `window.korok`, for a test or a bug report.
 * @param {string} json
 */
export function reportDiagnostics(json) {
  const state = JSON.parse(json);
  Object.assign(window, { korok: state });
  window.dispatchEvent(new CustomEvent("korok-frame", { detail: state }));
}

/**
 * Marks a milestone on the browser's timeline, and returns whether it is new.
 * @param {string} name
 * @returns {boolean}
 */
function reach(name) {
  if (milestones.has(name)) {
    return false;
  }
  milestones.add(name);
  performance.mark(name);
  return true;
}
