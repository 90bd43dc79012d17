// A friend on a phone plays by touch alone, over HTTPS from another address.

import assert from "node:assert/strict";
import test from "node:test";

import { BrowserPlayer, IS_FIREFOX, PHONE } from "./support/browser-player.js";
import { distance } from "./support/player.js";
import { LAN_ADDRESS, startServer } from "./support/programs.js";

const skip = IS_FIREFOX && "Firefox cannot be made to act as a phone";

test("a friend on a phone plays by touch", { skip }, async (t) => {
  const server = await startServer(t, { bind: `${LAN_ADDRESS}:0`, web: `${LAN_ADDRESS}:0` });
  const player = await BrowserPlayer.start(t, PHONE);
  const { page } = player;
  await player.open(server.link);
  await player.waitFor("the world", ({ game, hasWorld }) => game && hasWorld);

  await t.test("one thumb runs while the other turns the view", async () => {
    await page.touchscreen.tap(600, 150);
    await player.find("Jump");
    const start = await player.game();
    const stick = await page.touchscreen.touchStart(100, 280);
    await stick.move(100, 220);
    const look = await page.touchscreen.touchStart(400, 150);
    await look.move(460, 150);
    await player.waitFor(
      "a run and a turn to the right",
      ({ game }) => distance(game.position, start.position) > 8 && game.yaw < start.yaw - 0.2,
    );
    await player.picture("touch");
    await look.end();
    await stick.end();
    assert.equal((await player.game()).corrections, 0);
  });

  await t.test("chat is typed in a real field, which is what brings up a keyboard", async () => {
    await player.click("Chat");
    await page.waitForSelector("input:focus");
    await page.keyboard.type("hello from a phone");
    await page.keyboard.press("Enter");
    await server.waitFor(/> hello from a phone/);
  });

  await t.test("every control stays inside the safe area, either way up", async () => {
    const devTools = await page.createCDPSession();
    for (const [width, height, insets] of [
      [360, 740, { top: 44, right: 0, bottom: 34, left: 0 }],
      [740, 360, { top: 0, right: 44, bottom: 20, left: 44 }],
    ]) {
      await page.setViewport({ ...PHONE, width, height });
      await devTools.send("Emulation.setSafeAreaInsetsOverride", { insets });
      await player.frames(4);
      for (const label of ["Jump", "Search", "Menu", "Chat", "Ready to race", "you"]) {
        const { x, y } = await player.find(label);
        assert.ok(x > insets.left + 20 && x < width - insets.right - 20, `${label} is at x ${x}`);
        assert.ok(y > insets.top + 20 && y < height - insets.bottom - 20, `${label} is at y ${y}`);
      }
    }
  });

  await t.test("a tap starts the race", async () => {
    await player.click("Ready to race");
    await player.waitFor("the race", ({ game }) => game.isRacing);
  });
});
