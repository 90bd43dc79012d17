// A real browser with the game open in it, which a test uses as a player would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import path from "node:path";

import puppeteer from "puppeteer-core";

import { until } from "./programs.js";

export const IS_FIREFOX = process.env.KOROK_TEST_BROWSER === "firefox";

export const DESKTOP = { width: 640, height: 360 };
export const PHONE = { width: 740, height: 360, isMobile: true, hasTouch: true };

const CHROMIUM_FLAGS = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];
/** A software GPU draws the world slowly, so the tests have it draw few pixels of it. */
const QUICK_SETTINGS = 'version = 1\nquality = "low"\nrender-scale = 25\nframe-cap = 10\n';

export async function launchBrowser(options = {}) {
  const program = IS_FIREFOX ? "firefox-esr firefox" : "google-chrome chromium chromium-browser";
  const search = `for name in ${program}; do command -v $name && break; done`;
  const executablePath = execFileSync("sh", ["-c", search], { encoding: "utf8" }).trim();
  const common = {
    executablePath,
    acceptInsecureCerts: true,
    protocolTimeout: 300_000,
    ...options,
  };
  if (IS_FIREFOX) {
    const extraPrefsFirefox = { "dom.webgpu.enabled": true, "gfx.webgpu.ignore-blocklist": true };
    return puppeteer.launch({ ...common, browser: "firefox", headless: false, extraPrefsFirefox });
  }
  return puppeteer.launch({
    ...common,
    args: [...CHROMIUM_FLAGS, ...(options.args ?? [])],
    // A hidden tab must be slowed as it is for a player.
    ignoreDefaultArgs: [
      "--disable-background-timer-throttling",
      "--disable-backgrounding-occluded-windows",
      "--disable-renderer-backgrounding",
    ],
  });
}

export class Player {
  /** Whatever the page has thrown. */
  errors = [];

  /** Opens a browser of its own, which is closed when the test ends. */
  static async start(test, viewport = DESKTOP, { isQuick = true, ...launchOptions } = {}) {
    const player = new Player();
    player.browser = await launchBrowser(launchOptions);
    test.after(() => player.browser.close());
    [player.page] = await player.browser.pages();
    player.page.on("pageerror", (error) => player.errors.push(error));
    player.page.on("console", (message) => {
      if (process.env.KOROK_TEST_LOG || message.type() === "error") {
        console.log(`page: ${message.text()}`);
      }
    });
    await player.page.setViewport(viewport);
    if (isQuick) {
      await player.page.evaluateOnNewDocument((settings) => {
        if (location.protocol !== "about:") {
          localStorage["korok/settings.toml"] ??= settings;
        }
      }, QUICK_SETTINGS);
    }
    return player;
  }

  /** Opens a link afresh, with the game's diagnostics turned on. */
  async open(link) {
    const url = new URL(link);
    url.search = "diagnostics";
    await this.page.goto("about:blank");
    await this.page.goto(url.href, { timeout: 0 });
  }

  /** Returns the first truthy result of `check`, which is given each state of the game. */
  async waitFor(description, check) {
    let state;
    return until(
      () => `${description}; the screen has: ${state?.screenText.map(({ text }) => text)}`,
      async () => {
        assert.deepEqual(this.errors, []);
        assert.equal(await this.problem(), undefined);
        state = await this.page.evaluate(() => window.korok);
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

  async click(text) {
    const { x, y } = await this.find(text);
    if (this.page.viewport()?.hasTouch) {
      await this.page.touchscreen.tap(x, y);
    } else {
      await this.page.mouse.click(x, y);
    }
    await this.frames(2);
  }

  async frames(count) {
    await this.page.evaluate(async (count) => {
      for (let frame = 0; frame < count; frame++) {
        await new Promise((resolve) => addEventListener("korok-frame", resolve, { once: true }));
      }
    }, count);
  }

  /** The text of the page's own report of a problem, if that is up. */
  async problem() {
    return this.page.evaluate(() => document.querySelector("#problem:not([hidden])")?.textContent);
  }

  /** Saves a picture if `KOROK_TEST_PICTURES` names a folder for them. */
  async picture(name) {
    const folder = process.env.KOROK_TEST_PICTURES;
    if (folder) {
      mkdirSync(folder, { recursive: true });
      await this.page.screenshot({ path: path.join(folder, `${name}.png`) });
    }
  }
}

export function distance(from, to) {
  return Math.hypot(from[0] - to[0], from[2] - to[2]);
}
