// One friend hosts from the game's menu, and another joins by the QR code that it shows.

import assert from "node:assert/strict";
import test from "node:test";

import readQrCode from "jsqr";
import { PNG } from "pngjs";

import { BrowserPlayer } from "./support/browser-player.js";
import { NativePlayer } from "./support/native-player.js";
import { LAN_ADDRESS } from "./support/programs.js";

test("a game that is hosted from the menu is joined by its QR code", async (t) => {
  const host = await NativePlayer.start(t, ["--grass", "off"], { size: "960x540" });
  await host.click("Host friends");
  await host.click("Host");
  await host.click("Show a QR code");
  await host.find("Scan to join");
  const { data, width, height } = PNG.sync.read(host.screenshot());
  const link = readQrCode(data, width, height)?.data;
  assert.ok(link?.startsWith(`https://${LAN_ADDRESS}:24620/#korok://`), link);
  await host.click("Back");

  const guest = await BrowserPlayer.start(t);
  await guest.open(link);
  await guest.click("Ready to race");
  await host.click(/^Start/);
  for (const player of [host, guest]) {
    await player.waitFor("the race", ({ game }) => game.isRacing);
  }
});
