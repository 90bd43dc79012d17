// What a test can see of a player's game, in a browser or in a window.
//
// A subclass has `state()`, which gives the latest frame's diagnostics, and `frames(count)`.

import { until } from "./programs.js";

/** A software GPU draws the world slowly, so the tests have it draw few pixels of it. */
export const QUICK_SETTINGS = 'version = 1\nquality = "low"\nrender-scale = 25\nframe-cap = 10\n';

export class Player {
  /** Returns the first truthy result of `check`, which is given each state of the game. */
  async waitFor(description, check) {
    let state;
    return until(
      () => `${description}; the screen has: ${state?.screenText.map(({ text }) => text)}`,
      async () => {
        state = await this.state();
        return state && check(state);
      },
    );
  }

  /** Waits until the player is in a game, and returns its state. */
  async game() {
    return this.waitFor("a game", ({ game }) => game);
  }

  /** Waits for a text to be on screen and at rest, and returns the point in its middle. */
  async find(wanted) {
    const isMatch = ({ text }) => (wanted instanceof RegExp ? wanted.test(text) : text === wanted);
    let previous;
    const [left, top, width, height] = await this.waitFor(`the text ${wanted}`, async (state) => {
      const bounds = state.screenText.find(isMatch)?.bounds;
      const isAtRest = bounds && String(bounds) === previous;
      previous = bounds && String(bounds);
      await this.frames(1);
      return isAtRest && bounds;
    });
    return { x: left + width / 2, y: top + height / 2 };
  }
}

export function distance(from, to) {
  return Math.hypot(from[0] - to[0], from[2] - to[2]);
}
