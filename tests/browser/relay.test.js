// Browsers reach a host through a relay, and host through one.

import assert from "node:assert/strict";
import test from "node:test";

import { BrowserPlayer } from "./support/browser-player.js";
import { createHomeNetwork } from "./support/home-network.js";
import { Program, startRelay, until } from "./support/programs.js";

function startBot(t, link, prefix) {
  const options = ["--name", "Native", "--skill", "hard", "--races", "1", "--json"];
  return new Program(t, "korok", ["bot", link, ...options], prefix);
}

test("a browser races on a host that is behind a home router", async (t) => {
  const home = await createHomeNetwork(t);
  const relay = await startRelay(t);
  const options = ["--relay", relay.url, "--seed", "2", "--goal", "1"];
  const server = new Program(t, "korok-server", options, home);
  const [, link] = await server.waitFor(/^In a browser: (\S+)\n/m);
  assert.ok(link.startsWith(`${relay.url}#korok://192.168.1.5:24620/`), link);

  const player = await BrowserPlayer.start(t);
  await player.open(link);
  await player.find(/^relayed, \d+ ms$/);
  startBot(t, link, home);
  await player.find(/^direct, \d+ ms$/);
  await player.picture("routes");
  await player.click("Ready to race");
  await player.find(/Native.* wins!/);
  assert.equal((await player.game()).corrections, 0);
});

test("a browser hosts a browser and the installed game", async (t) => {
  const relay = await startRelay(t, ["--secret", "acorn"]);
  const host = await BrowserPlayer.start(t);
  const guest = await BrowserPlayer.start(t);
  let link;

  await t.test("the relay's page hosts through that relay, and gives a link", async () => {
    await host.open(relay.url);
    await host.click("Host friends");
    await host.find(/through the relay at 192.168.7.5/);
    await host.page.click("input");
    await host.page.keyboard.type("2");
    for (let goal = 5; goal > 1; goal--) {
      await host.click("−");
    }
    await host.picture("browser-host-page");
    await host.click("Host");
    await host.find("Friends can join from any network.");
    link = await host.waitFor("a link", ({ screenText }) => {
      return screenText.find(({ text }) => text.includes("#korok://"))?.text;
    });
  });

  await t.test("both kinds of guest join by it", async () => {
    await guest.open(link);
    await guest.click("Ready to race");
    const bot = startBot(t, link);
    await host.find("Native");
    await host.find(/^relayed, \d+ ms$/);
    await host.picture("browser-host-lobby");
    await host.click(/^Start/);
    await guest.waitFor("the race", ({ game }) => game.isRacing);

    // The whole race is run while the host's tab is hidden.
    const otherTab = await host.browser.newPage();
    await otherTab.bringToFront();
    await until("the tab to be hidden", () => host.page.evaluate(() => document.hidden));
    await guest.find(/Native.* wins!/);
    const report = JSON.parse((await bot.waitFor(/^\{.*\n/m))[0]);
    assert.equal(report.routes.relayed, 1);
    assert.equal(report.corrections, 0);
    await host.page.bringToFront();
    await host.find(/^Rematch/);
  });

  await t.test("closing the tab is asked about first", async () => {
    const asked = new Promise((resolve) => host.page.once("dialog", resolve));
    await host.page.evaluate(() => void setTimeout(() => location.reload()));
    const dialog = await asked;
    assert.equal(dialog.type(), "beforeunload");
    await dialog.dismiss();
  });

  await t.test("ending the game tells the guests", async () => {
    await until("the menu", async () => {
      await host.page.keyboard.press("Escape");
      await host.frames(3);
      return (await host.state()).screenText.some(({ text }) => text === "End the game");
    });
    await host.click("End the game");
    await guest.find(/The host has ended the game/);
  });
});
