// With no link and no server, a static copy of the page is the whole solo game.

import assert from "node:assert/strict";
import test from "node:test";

import { BrowserPlayer, IS_FIREFOX } from "./support/browser-player.js";
import { distance } from "./support/player.js";
import { until } from "./support/programs.js";
import { startStaticHost } from "./support/static-host.js";

/** Runs in the page before the game, and keeps hold of what the tests must break or hear. */
function watchDevices() {
  const { requestDevice } = GPUAdapter.prototype;
  window.devices = [];
  GPUAdapter.prototype.requestDevice = async function (...options) {
    window.devices.push(await requestDevice.apply(this, options));
    return window.devices.at(-1);
  };
  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (destination) {
    window.analyser = new AnalyserNode(this.context);
    connect.call(this, window.analyser);
    return connect.call(this, destination);
  };
  window.gamepads = [];
  navigator.getGamepads = () => window.gamepads;
}

function loudestSample() {
  const samples = new Float32Array(2048);
  window.analyser?.getFloatTimeDomainData(samples);
  return Math.max(...samples);
}

test("a page with no link is the solo game", async (t) => {
  const player = await BrowserPlayer.start(t);
  const { page } = player;
  await page.evaluateOnNewDocument(`if (window.GPUAdapter) (${watchDevices})()`);
  await player.open(await startStaticHost(t));

  await t.test("Play starts a race against bots", async () => {
    await player.find("Play");
    assert.equal(await page.evaluate(loudestSample), 0);
    await player.click("Play");
    await player.waitFor("the race", ({ game }) => game?.isRacing);
  });

  const hearing = { skip: IS_FIREFOX && "Firefox stays silent with no sound device" };
  await t.test("that first click starts the sound", hearing, async () => {
    await until("sound", async () => (await page.evaluate(loudestSample)) > 0.001);
  });

  await t.test("a gamepad's stick runs", async () => {
    const { position: start } = await player.game();
    await page.evaluate(() => {
      const buttons = Array(17).fill({ pressed: false, value: 0 });
      window.gamepads = [
        { id: "pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons },
      ];
    });
    await player.frames(2);
    await page.evaluate(() => (window.gamepads = [{ ...window.gamepads[0], axes: [0, -1, 0, 0] }]));
    await player.waitFor("a run", ({ game }) => distance(game.position, start) > 8);
    await page.evaluate(() => (window.gamepads = []));
  });

  const losing = { skip: IS_FIREFOX && "Firefox stops all animation frames with the device" };
  await t.test("a lost graphics device is replaced, and the race goes on", losing, async () => {
    await page.evaluate(() => window.devices[0].destroy());
    await until("a new device", () => page.evaluate(() => window.devices.length === 2));
    await player.frames(1);
    await player.waitFor("the world", ({ game, hasWorld }) => game.isRacing && hasWorld);
    await player.picture("recovered");
  });

  await t.test("the picture follows the window's size", async () => {
    await page.setViewport({ width: 500, height: 300 });
    const size = () =>
      [...document.querySelectorAll("canvas")].map((c) => `${c.width}x${c.height}`);
    await until("the new size", async () => String(await page.evaluate(size)) === "500x300");
  });

  await t.test("a setting lasts to the next visit", async () => {
    await page.keyboard.press("Escape");
    await player.click("Settings");
    await player.click("Comfort");
    await player.click("−");
    await until("the save", () =>
      page.evaluate(() => /interface-scale = 90/.test(localStorage["korok/settings.toml"])),
    );
    await page.reload();
    await player.click("Settings");
    await player.click("Comfort");
    await player.find("90%");
    await player.click("Done");
  });

  const filling = { skip: IS_FIREFOX && "Firefox does not go full screen under WebDriver" };
  await t.test(
    "full screen is a setting, which follows the browser out of it",
    filling,
    async () => {
      await player.click("Settings");
      const isFullScreen = () => page.evaluate(() => Boolean(document.fullscreenElement));
      await page.keyboard.press("F11");
      await until("full screen", isFullScreen);
      await page.evaluate(() => document.exitFullscreen());
      await player.frames(3);
      await player.click("Done");
      assert.equal(await isFullScreen(), false);
    },
  );

  await t.test("an invite is pasted with the usual keys", async () => {
    const pressWithControl = async (key) => {
      await page.keyboard.down("Control");
      await page.keyboard.press(key);
      await page.keyboard.up("Control");
    };
    await player.click("Join friends");
    await until("the field to have the focus", () =>
      page.evaluate(() => document.activeElement instanceof HTMLInputElement),
    );
    await page.keyboard.type("korok://x");
    for (const key of ["a", "x", "v", "v"]) {
      await pressWithControl(key);
    }
    await player.find("korok://xkorok://x");
  });
});
