// A real browser with the game open in it, which a test uses as a player would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import path from "node:path";

import puppeteer from "puppeteer-core";

import { Player, QUICK_SETTINGS } from "./player.js";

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

export class BrowserPlayer extends Player {
  /** Whatever the page has thrown. */
  errors = [];

  /** Opens a browser of its own, which is closed when the test ends. */
  static async start(
    test,
    viewport = DESKTOP,
    { settings = QUICK_SETTINGS, ...launchOptions } = {},
  ) {
    const player = new BrowserPlayer();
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
    if (settings) {
      await player.page.evaluateOnNewDocument((settings) => {
        if (location.protocol.startsWith("http")) {
          localStorage["korok/settings.toml"] ??= settings;
        }
      }, settings);
    }
    return player;
  }

  /** Opens a link afresh, with the game's diagnostics turned on. */
  async open(link) {
    const url = new URL(link);
    url.searchParams.set("diagnostics", "");
    await this.page.goto("about:blank");
    await this.page.goto(url.href, { timeout: 0 });
    // The focus would otherwise stay in the address bar.
    await this.page.bringToFront();
  }

  async state() {
    assert.deepEqual(this.errors, []);
    assert.equal(await this.problem(), undefined);
    return this.page.evaluate(() => window.korok);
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
