// Files that are dropped on the page: a replay is watched, and progress is kept.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { BrowserPlayer } from "./support/browser-player.js";
import { startStaticHost } from "./support/static-host.js";

const REPLAY = readFileSync(new URL("../../shared/src/replay/version-1.korok", import.meta.url));
const PROGRESS = `version = 1
album.Skitter = { day = "2026-12-30", place = "Finchgate Watch", seed = "7" }
daily = {}
best_race_seconds = {}
devices = {}
`;

function dropFile(bytes) {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], "file"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}

test("the journal works in a page", async (t) => {
  const player = await BrowserPlayer.start(t);
  const { page } = player;
  const drop = (contents) => page.evaluate(dropFile, [...Buffer.from(contents)]);
  await player.open(`${await startStaticHost(t)}#korok://daily/2026-01-01`);

  await t.test("a shared link opens its day's hunt, with medal times", async () => {
    await player.find("2026-01-01");
    await player.waitFor(
      "the medal times",
      ({ screenText }) => !screenText.some(({ text }) => text.includes("A bot is running")),
    );
    await player.picture("daily");
    await player.click("Back");
  });

  await t.test("a replay that is cut short is refused", async () => {
    await drop(REPLAY.subarray(0, 5000));
    await player.find("This replay is cut short or damaged; get another copy of it.");
  });

  await t.test("a whole one plays, and can be scrubbed both ways", async () => {
    await drop(REPLAY);
    await player.click("Pause");
    await player.waitFor("the world", ({ hasWorld }) => hasWorld);
    const left = await player.find("Play");
    const { y: timelineY } = await player.find(/^\d:\d\d$/);
    await page.mouse.move(left.x, timelineY);
    await page.mouse.down();
    await player.frames(2);
    await page.mouse.move(page.viewport().width - 1, timelineY);
    await player.find("2:58");
    await player.find("Sorrel caught a korok");
    await page.mouse.move(0, timelineY);
    await player.find("0:00");
    await page.mouse.up();
    await player.picture("replay");
    await player.click("Close");
  });

  await t.test("imported progress lasts to the next visit", async () => {
    await drop(PROGRESS);
    await player.find("That progress has been added to yours.");
    await player.open(page.url().split("#")[0]);
    await player.click("Journal");
    await player.find("Found on 2026-12-30, near Finchgate Watch");
    await player.picture("album");
    assert.match(await page.evaluate(() => localStorage["korok/progress.toml"]), /Skitter/);
  });
});
