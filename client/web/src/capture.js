// Pointer lock and full screen.
//
// A browser grants each only just after a click or a key, and takes each away on Escape. So the
// game says what it wants, and that is asked for at once and again at every click and key.

import { element, pressKeyOnCanvas } from "./dom.js";

/** A loss of pointer lock that comes this soon after Escape was delivered needs no second one. */
const SAME_PRESS_MS = 300;

let wantsPointerLock = false;
let wantsFullScreen = false;
let isReleasingPointer = false;
let hasFullScreenEnded = false;
let lastEscapeMs = -Infinity;

/** @param {boolean} isWanted */
export function wantPointerLock(isWanted) {
  wantsPointerLock = isWanted;
  // The game lets go and takes hold again within one event when its window is resized.
  queueMicrotask(applyPointerLock);
}

/** @param {boolean} isWanted */
export function wantFullScreen(isWanted) {
  wantsFullScreen = isWanted;
  // An iPhone has no full screen for pages, so the setting goes back off.
  hasFullScreenEnded = isWanted && !document.fullscreenEnabled;
  applyFullScreen();
}

/** @returns {boolean} */
export function wasFullScreenEnded() {
  const hasEnded = hasFullScreenEnded;
  hasFullScreenEnded = false;
  return hasEnded;
}

export function watchCapture() {
  for (const type of ["pointerup", "keydown"]) {
    window.addEventListener(type, onGesture, { capture: true });
  }
  document.addEventListener("pointerlockchange", onPointerLockChange);
  document.addEventListener("pointerlockerror", updateHint);
  document.addEventListener("fullscreenchange", () => {
    if (wantsFullScreen && !document.fullscreenElement) {
      wantsFullScreen = false;
      hasFullScreenEnded = true;
    }
  });
}

/** @param {Event} event */
function onGesture(event) {
  if (event instanceof KeyboardEvent && event.key === "Escape") {
    lastEscapeMs = performance.now();
  } else if (event.isTrusted) {
    // Full screen uses the gesture up, so pointer lock goes first.
    applyPointerLock();
    applyFullScreen();
  }
}

function onPointerLockChange() {
  const wasTakenAway = wantsPointerLock && !document.pointerLockElement && !isReleasingPointer;
  isReleasingPointer = false;
  updateHint();
  if (wasTakenAway && performance.now() - lastEscapeMs > SAME_PRESS_MS) {
    // The browser keeps the Escape that ends pointer lock, and the game wants it for its menu.
    pressKeyOnCanvas("Escape");
  } else if (!wantsPointerLock) {
    applyPointerLock();
  }
}

function applyPointerLock() {
  if (wantsPointerLock && !document.pointerLockElement) {
    Promise.resolve(element("canvas").requestPointerLock?.()).catch(updateHint);
  } else if (!wantsPointerLock) {
    updateHint();
    if (document.pointerLockElement) {
      isReleasingPointer = true;
      document.exitPointerLock();
    }
  }
}

function applyFullScreen() {
  if (wantsFullScreen && !document.fullscreenElement && document.fullscreenEnabled) {
    // A refusal is left to the next gesture.
    document.documentElement.requestFullscreen({ navigationUI: "hide" }).catch(() => {});
  } else if (!wantsFullScreen && document.fullscreenElement) {
    document.exitFullscreen();
  }
}

function updateHint() {
  element("#pointer-hint").hidden = !wantsPointerLock || Boolean(document.pointerLockElement);
}
