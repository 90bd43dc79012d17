// Whatever stops a friend from playing, the page says what it is and what to do.

import assert from "node:assert/strict";
import test from "node:test";

import { BrowserPlayer, IS_FIREFOX } from "./support/browser-player.js";
import { LAN_ADDRESS, Program, startServer, until } from "./support/programs.js";
import { startStaticHost } from "./support/static-host.js";

const skip = IS_FIREFOX && "Firefox cannot be told to deny a permission";

/** Runs in the page. The protocol's number is the first byte after a message's length. */
function sendNextHelloAsProtocolOne() {
  const { prototype } = WritableStreamDefaultWriter;
  const { write } = prototype;
  prototype.write = function (hello) {
    prototype.write = write;
    return this.write(hello.with(4, 1));
  };
}

test("a page that cannot start says why", async (t) => {
  const player = await BrowserPlayer.start(t);
  const { page } = player;
  const expectProblem = async (name, url, pattern) => {
    await player.open(url);
    assert.match(await until("a problem", () => player.problem()), pattern);
    await player.picture(name);
  };

  await t.test("over plain HTTP", async () => {
    const url = await startStaticHost(t, { address: LAN_ADDRESS });
    await expectProblem("plain-http", url, /needs HTTPS/);
  });

  await t.test("with its program missing", async () => {
    const url = await startStaticHost(t, { missing: /\.wasm$/ });
    await expectProblem("no-program", url, /could not be fetched/);
  });

  await t.test("with a Worker's script missing", async () => {
    const url = await startStaticHost(t, { missing: /job-worker/ });
    await expectProblem("no-worker", url, /could not be loaded/);
  });

  await t.test("with one of its own scripts missing", async () => {
    await player.open(await startStaticHost(t, { missing: /status\.js$/ }));
    await page.waitForFunction(() => /could not be loaded/.test(document.body.innerText));
  });

  await t.test("with no WebGPU", async () => {
    await page.evaluateOnNewDocument(() => delete Navigator.prototype.gpu);
    await expectProblem("no-webgpu", await startStaticHost(t), /no WebGPU[^]*Chrome or Edge/);
  });
});

test("a game that cannot be joined says why", async (t) => {
  const server = await startServer(t, { password: "acorn", "max-players": 1 });
  const other = await startServer(t);
  const player = await BrowserPlayer.start(t);
  const { page } = player;
  const openInSameTab = (link) => page.evaluate((link) => (location.hash = link), link);
  const invite = new URL(server.link).hash;
  const expectError = async (name, pattern) => {
    await player.find(pattern);
    await player.picture(name);
  };
  const enterPassword = async (password) => {
    await until("the password field to have the focus", () =>
      page.evaluate(() => document.activeElement?.ariaLabel === "Password"),
    );
    await page.keyboard.type(password);
    await page.keyboard.press("Enter");
  };

  await t.test("a password is asked for, and a wrong one is refused", async () => {
    await player.open(server.link);
    await expectError("password", /This game has a password/);
    await enterPassword("chestnut");
    await expectError("wrong-password", "Wrong password");
  });

  await t.test("a full game says so, and lets the player in when there is room", async () => {
    new Program(t, "korok", ["bot", server.invite, "--name", "Bo", "--password", "acorn"]);
    await server.waitFor(/ joined/);
    await enterPassword("acorn");
    await expectError("full", /The server is full/);
    server.command("kick Bo");
    await until("room", () => server.status().players.length === 0);
    await player.click("Try again");
    await player.game();
  });

  await t.test("a ban holds", async () => {
    server.command(`ban ${server.status().players[0].name}`);
    await expectError("banned", /You are banned/);
  });

  await t.test("an invite for the installed game asks for the other link", async () => {
    await openInSameTab(server.invite);
    await expectError("not-for-browsers", /only for the installed game/);
  });

  await t.test("a link that was cut off says so", async () => {
    await openInSameTab(invite.slice(0, -9));
    await expectError("cut-off", /cut off or damaged/);
  });

  await t.test("a server with another's fingerprint is told nothing", async () => {
    const fingerprint = invite.split("/").at(-1);
    await openInSameTab(new URL(other.link).hash.replace(/[^/]+$/, fingerprint));
    await expectError("forged", /different certificate/);
    assert.doesNotMatch(other.output, /joined/);
  });

  await t.test("blocked UDP lists what to try", async () => {
    await openInSameTab(invite.replace(/:\d+\//, ":9999/"));
    await expectError("no-answer", /block UDP[^]*link has expired/);
  });

  await t.test("a page that is older than the server says to reload", async () => {
    await page.evaluate(sendNextHelloAsProtocolOne);
    await openInSameTab(new URL(other.link).hash);
    await expectError("older-page", /speaks protocol 1[^]*Reload the page/);
  });

  await t.test("denied access to the local network says how to allow it", { skip }, async () => {
    const devTools = await player.browser.target().createCDPSession();
    await devTools.send("Browser.setPermission", {
      permission: { name: "loopback-network" },
      setting: "denied",
    });
    await openInSameTab(invite.replace(/:\d+\//, ":9998/"));
    await expectError("local-network", /allow local network access/);
  });

  await t.test("a browser with no WebTransport is told so", async () => {
    await page.evaluate(() => delete window.WebTransport);
    await openInSameTab(invite);
    await expectError("no-webtransport", /has no WebTransport/);
  });
});
