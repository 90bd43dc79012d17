// A friend at a desk opens the link, plays against native programs, and comes back.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { BrowserPlayer, IS_FIREFOX } from "./support/browser-player.js";
import { distance } from "./support/player.js";
import { PAGE_FOLDER, Program, startServer, temporaryFolder, until } from "./support/programs.js";

/** The server takes a player who has sent nothing for six seconds to be lost. */
const LONGER_THAN_SILENCE_MS = 8000;

test("a friend joins by the link, plays, and keeps their place", async (t) => {
  const options = { bind: "127.0.0.1:24620", goal: 1, data: temporaryFolder(t) };
  const server = await startServer(t, options);
  const player = await BrowserPlayer.start(t);
  const { page } = player;
  const names = () => server.status().players.map(({ name }) => name);

  await t.test("the link leads into the lobby with no click", async () => {
    await player.open(server.link);
    await player.waitFor("the world", ({ game, hasWorld }) => game && hasWorld);
    await player.find("Ready to race");
    assert.equal(names().length, 1);
    await player.picture("lobby");
  });

  await t.test("terrain and movement have their native hashes", async () => {
    const folder = readdirSync(PAGE_FOLDER).find((name) => name.startsWith("build-"));
    const hashes = await page.evaluate(async (url) => {
      const { determinismHashes } = await import(url);
      return Array.from(determinismHashes(), String);
    }, `/${folder}/korok.js`);
    assert.deepEqual(hashes, ["9419538206264063718", "487948864459821127"]);
  });

  await t.test("the name can be typed in the lobby, with an input method too", async () => {
    await page.click("input", { count: 3 });
    await page.keyboard.type("Zoë ");
    if (IS_FIREFOX) {
      await page.keyboard.type("李雷");
    } else {
      const devTools = await page.createCDPSession();
      await devTools.send("Input.imeSetComposition", {
        text: "li",
        selectionStart: 2,
        selectionEnd: 2,
      });
      await player.frames(2);
      await devTools.send("Input.insertText", { text: "李雷" });
    }
    await page.keyboard.press("Enter");
    await until("the new name", () => names()[0] === "Zoë 李雷");
    await player.picture("renamed");
  });

  await t.test("keys move the player, with no correction from the server", async () => {
    const { position: start } = await player.game();
    await page.keyboard.down("w");
    await page.keyboard.press(" ");
    await player.waitFor("a run", ({ game }) => distance(game.position, start) > 15);
    await page.keyboard.up("w");
    assert.equal((await player.game()).corrections, 0);
  });

  const locking = { skip: IS_FIREFOX && "Firefox does not lock the pointer under WebDriver" };
  await t.test("the mouse turns the view, until the browser frees it", locking, async () => {
    await page.mouse.click(400, 200);
    await until("pointer lock", () => page.evaluate(() => Boolean(document.pointerLockElement)));
    const { yaw } = await player.game();
    await page.mouse.move(500, 200, { steps: 4 });
    await player.waitFor("a turn", ({ game }) => game.yaw !== yaw);
    // This is all that a page sees of Escape while it holds the pointer.
    await page.evaluate(() => document.exitPointerLock());
    await player.find("Your name");
  });

  await t.test("a reload comes back as the same player in the same place", async () => {
    const before = await player.waitFor("the player to come to rest", async ({ game }) => {
      await player.frames(3);
      return distance((await player.game()).position, game.position) === 0 && game;
    });
    await page.reload();
    const after = await player.game();
    assert.equal(after.player, before.player);
    assert.ok(distance(after.position, before.position) < 0.5);
    assert.deepEqual(names(), ["Zoë 李雷"]);
  });

  await t.test("a hidden tab stays connected, and catches up", async () => {
    await player.waitFor("the world", ({ hasWorld }) => hasWorld);
    const { reconnections } = await player.game();
    const otherTab = await player.browser.newPage();
    await otherTab.bringToFront();
    await until("the tab to be hidden", () => page.evaluate(() => document.hidden));
    server.command("say while you were away");
    await sleep(LONGER_THAN_SILENCE_MS);
    await page.bringToFront();
    await otherTab.close();
    await player.find("while you were away");
    assert.equal((await player.game()).reconnections, reconnections);
  });

  await t.test("the same link holds when the server has been restarted", async () => {
    await server.stop();
    await player.find(/The host has ended the game/);
    const restarted = await startServer(t, options);
    await player.click("Try again");
    await restarted.waitFor(/Zoë 李雷 joined/);

    new Program(t, "korok", ["bot", restarted.invite, "--name", "Native", "--skill", "hard"]);
    // The bot's row moves the buttons down, so it must be there before one is aimed at.
    await player.find("Native");
    await player.click("Ready to race");
    await player.waitFor("the race", ({ game }) => game.isRacing);
  });

  await t.test("the page sees a native bot win", async () => {
    await player.find(/Native.* wins!/);
    await player.picture("results");
  });
});
