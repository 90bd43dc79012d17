// Measures the page: its download, the time from a link to the lobby, and the CPU time of a frame
// against the native game's. Both stand in the same lobby, with the same settings, in turn.
// It also measures how even the frames of a flight are.

import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import test from "node:test";
import { gzipSync } from "node:zlib";

import { BrowserPlayer, DESKTOP } from "./support/browser-player.js";
import { NativePlayer } from "./support/native-player.js";
import { distance } from "./support/player.js";
import { PAGE_FOLDER, startServer } from "./support/programs.js";

const BYTES_PER_SECOND = 20e6 / 8;
const ROUND_TRIP_MS = 30;
const MEASURED_FRAMES = 100;
const FLIGHT_FRAMES = 200;
const FLIGHT_METRES = 25;
const LOW = 'version = 1\nquality = "low"\nhold-frame-rate = false\n';
/** A small picture leaves the cores to the thread whose time is measured. */
const LOW_AND_SMALL = `${LOW}render-scale = 25\n`;

function report(measure, value, target = "") {
  console.log(`${measure.padEnd(40)}${value.padStart(10)}  ${target}`);
}

/** `readMs` gives the CPU time of the frame that has just been drawn. */
async function medianFrameCpuMs(player, readMs) {
  await player.waitFor("the world", ({ game, hasWorld }) => game && hasWorld);
  await player.frames(MEASURED_FRAMES / 4);
  const times = [];
  while (times.length < MEASURED_FRAMES) {
    await player.frames(1);
    times.push(await readMs());
  }
  return times.sort((a, b) => a - b)[MEASURED_FRAMES / 2];
}

test("the download", () => {
  const entries = readdirSync(PAGE_FOLDER, { recursive: true, withFileTypes: true });
  let bytes = 0;
  for (const file of entries.filter((entry) => entry.isFile())) {
    bytes += gzipSync(readFileSync(path.join(file.parentPath, file.name))).length;
  }
  report("The whole page, by gzip", `${(bytes / 1e6).toFixed(2)} MB`, "5 MB at most");
});

test("from the link to the lobby, on a first visit", async (t) => {
  const server = await startServer(t);
  const player = await BrowserPlayer.start(t, DESKTOP, { settings: "" });
  await player.page.emulateNetworkConditions({
    download: BYTES_PER_SECOND,
    upload: BYTES_PER_SECOND,
    latency: ROUND_TRIP_MS,
  });
  await player.open(server.link);
  await player.waitFor("the world", ({ game, hasWorld }) => game && hasWorld);
  const marks = await player.page.evaluate(() =>
    performance.getEntriesByType("mark").map(({ name, startTime }) => [name, startTime]),
  );
  for (const [name, ms] of marks) {
    const target = name === "world-drawn" ? "15 s at most" : "";
    report(`From the link to ${name}`, `${(ms / 1000).toFixed(1)} s`, target);
  }
});

test("the CPU time of a frame", async (t) => {
  const server = await startServer(t, { bots: 3 });
  const options = { settings: LOW_AND_SMALL };
  let browserMs;
  let nativeMs;
  await t.test("in the browser", async (t) => {
    const player = await BrowserPlayer.start(t, DESKTOP, options);
    await player.open(server.link);
    browserMs = await medianFrameCpuMs(player, async () => (await player.state()).cpuMs);
  });
  await t.test("in a window", async (t) => {
    const player = await NativePlayer.start(t, [server.invite], options);
    // A software GPU makes this thread wait inside a frame, so the kernel is asked what it used.
    let totalMs = 0;
    nativeMs = await medianFrameCpuMs(player, () => {
      const previousMs = totalMs;
      totalMs = player.threadCpuMs();
      return totalMs - previousMs;
    });
  });
  report("CPU time of a frame, in the browser", `${browserMs.toFixed(2)} ms`);
  report("CPU time of a frame, native", `${nativeMs.toFixed(2)} ms`);
  report("Browser against native", (browserMs / nativeMs).toFixed(2), "2 at most");
});

test("a flight", async (t) => {
  const server = await startServer(t);
  const player = await BrowserPlayer.start(t, DESKTOP, { settings: LOW });
  await player.open(server.link);
  const start = await player.waitFor("the world", ({ game, hasWorld }) => hasWorld && game);
  const { keyboard } = player.page;
  await keyboard.press("KeyF");
  await keyboard.down("Space");
  await player.waitFor(
    "height",
    ({ game }) => game.position[1] > start.position[1] + FLIGHT_METRES,
  );
  await keyboard.up("Space");
  await keyboard.down("KeyW");

  const ends = await player.page.evaluate(async (count) => {
    const times = [];
    while (times.length <= count) {
      await new Promise((resolve) => addEventListener("korok-frame", resolve, { once: true }));
      times.push(performance.now());
    }
    return times;
  }, FLIGHT_FRAMES);
  const times = ends.slice(1).map((end, index) => end - ends[index]);
  times.sort((a, b) => a - b);
  const [median, p99] = [0.5, 0.99].map((share) => times[Math.ceil(share * times.length) - 1]);
  report(
    "Distance flown",
    `${distance(start.position, (await player.game()).position).toFixed(0)} m`,
  );
  report("A frame of the flight, median", `${median.toFixed(0)} ms`);
  report("99th percentile against the median", (p99 / median).toFixed(2), "1.3 at most");
});
