// Lays a real input element over each of the game's text fields.
//
// That gives the game the browser's input methods, on-screen keyboard, selection and paste. A tap
// lands on the element itself, which is the only way to bring up the keyboard on an iPhone.

import { element, pressKeyOnCanvas } from "./dom.js";
import { isTouchFirst } from "./screen.js";

/**
 * @typedef {object} Field
 * @property {string} id
 * @property {[number, number, number, number]} bounds
 * @property {string} text
 * @property {string} placeholder
 * @property {boolean} hasFocus
 */
/** @typedef {{ input: HTMLInputElement, hadFocus: boolean, isComposing: boolean }} Overlay */
/** @typedef {{ kind: "focus" | "blur" | "edit", id: string, text?: string }} FieldEvent */

/** The game searches no more than this for an invite, and takes far less of any other text. */
const MAX_TEXT_LENGTH = 16 * 1024;
/** These keys leave a field or act on it, which is for the game to do. */
const KEYS_FOR_THE_GAME = ["Enter", "Escape", "Tab", "ArrowUp", "ArrowDown"];

/** @type {Map<string, Overlay>} */
const overlays = new Map();
/**
 * The latest edit and the latest change of focus of each field, since the last frame.
 * @type {Map<string, FieldEvent>}
 */
const events = new Map();
/** Whether the focus is being moved to follow the game, which need not hear of that. */
let isFollowingGame = false;

/** @returns {string} */
export function takeFieldEvents() {
  const json = JSON.stringify([...events.values()]);
  events.clear();
  return json;
}

/**
 * Makes the elements match the fields of the frame that has just been drawn.
 * @param {string} json
 */
export function showFields(json) {
  /** @type {Field[]} */
  const fields = JSON.parse(json);
  isFollowingGame = true;
  for (const [id, { input }] of overlays) {
    if (!fields.some((field) => field.id === id)) {
      giveFocusBack(input);
      input.remove();
      overlays.delete(id);
    }
  }
  for (const field of fields) {
    update(overlays.get(field.id) ?? createOverlay(field), field);
  }
  isFollowingGame = false;
}

/** @param {string} text */
export function copyText(text) {
  navigator.clipboard.writeText(text).catch(console.warn);
}

/** Replaces the text of the field that has the focus. A refusal leaves the usual ways to paste. */
export function pasteIntoField() {
  navigator.clipboard.readText().then((text) => {
    for (const [id, overlay] of overlays) {
      if (overlay.hadFocus) {
        events.set(`edit ${id}`, {
          kind: "edit",
          id,
          text: wellFormed(text.replace(/[\r\n]/g, "")),
        });
      }
    }
  }, console.warn);
}

/**
 * @param {Overlay} overlay
 * @param {Field} field
 */
function update(overlay, field) {
  const { input } = overlay;
  const [left, top, width, height] = field.bounds.map((pixels) => `${pixels}px`);
  Object.assign(input.style, { left, top, width, height });
  input.style.setProperty("--height", height);
  // A field that has been scrolled out of its page has no height.
  input.style.pointerEvents = field.bounds[3] > 0 ? "auto" : "none";
  if (input.value !== field.text && !overlay.isComposing) {
    input.value = field.text;
  }

  // An on-screen keyboard that the player has put away does not come back by itself.
  if (field.hasFocus && (!overlay.hadFocus || !isTouchFirst())) {
    input.focus({ preventScroll: true });
  } else if (!field.hasFocus && overlay.hadFocus) {
    giveFocusBack(input);
  }
  overlay.hadFocus = field.hasFocus;
}

/**
 * @param {Field} field
 * @returns {Overlay}
 */
function createOverlay({ id, placeholder }) {
  const input = document.createElement("input");
  Object.assign(input, {
    placeholder,
    ariaLabel: placeholder,
    maxLength: MAX_TEXT_LENGTH,
    dir: "auto",
    tabIndex: -1,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
    enterKeyHint: "done",
  });
  const overlay = { input, hadFocus: false, isComposing: false };

  input.addEventListener("input", () => {
    // A field that took the focus while its window had none has not told the game so.
    events.set(`focus ${id}`, { kind: "focus", id });
    events.set(`edit ${id}`, { kind: "edit", id, text: wellFormed(input.value) });
  });
  input.addEventListener("compositionstart", () => (overlay.isComposing = true));
  input.addEventListener("compositionend", () => (overlay.isComposing = false));
  for (const kind of /** @type {const} */ (["focus", "blur"])) {
    input.addEventListener(kind, () => {
      if (!isFollowingGame && document.hasFocus()) {
        events.set(`focus ${id}`, { kind, id });
      }
    });
  }
  input.addEventListener("keydown", (event) => {
    // While an input method is composing, these keys choose among its candidates.
    if (KEYS_FOR_THE_GAME.includes(event.key) && !event.isComposing && !event.repeat) {
      event.preventDefault();
      pressKeyOnCanvas(event.key, event.shiftKey);
    }
  });

  document.body.append(input);
  overlays.set(id, overlay);
  return overlay;
}

/** @param {HTMLInputElement} input */
function giveFocusBack(input) {
  if (document.activeElement === input) {
    element("canvas").focus();
  }
}

/**
 * Bounds a text, and mends any half of a surrogate pair, which the game's JSON parser refuses.
 * @param {string} text
 * @returns {string}
 */
function wellFormed(text) {
  return text.slice(0, MAX_TEXT_LENGTH).toWellFormed();
}
