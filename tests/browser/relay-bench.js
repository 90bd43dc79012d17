// Measures a relay: the time to the lobby over a 50 ms link, and the cost of a race of eight.
//
// The host's and the guests' packets each pass a proxy that delays them, since not every kernel can.

import { execFileSync } from "node:child_process";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { LAN_ADDRESS, Program, startRelay } from "./support/programs.js";

const ONE_WAY_MS = 25;
const JOINS = 5;
const RACE_SECONDS = 30;
const METRICS_ADDRESS = "127.0.0.1:9620";
/** Linux counts a process's CPU time in hundredths of a second. */
const CLOCK_TICKS_PER_SECOND = 100;

const later = (action, ms = ONE_WAY_MS) => setTimeout(action, ms);

/** Returns the port of a TCP proxy. A new connection waits a round trip, as its handshake would. */
async function delayTcp(t, port) {
  const proxy = createServer({ noDelay: true }, async (near) => {
    near.on("error", () => {});
    await sleep(2 * ONE_WAY_MS);
    const far = connect({ host: LAN_ADDRESS, port, noDelay: true }).on("error", () => {});
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      from.on("data", (bytes) => later(() => to.write(bytes)));
      from.on("close", () => later(() => to.end()));
    }
  });
  await once(proxy.listen(0, LAN_ADDRESS), "listening");
  t.after(() => proxy.close());
  return proxy.address().port;
}

/** Returns the port of a UDP proxy for one client at a time. */
async function delayUdp(t, port) {
  const proxy = createSocket("udp4");
  let clientPort;
  proxy.on("message", (bytes, from) => {
    const isFromServer = from.port === port;
    clientPort = isFromServer ? clientPort : from.port;
    later(() => proxy.send(bytes, isFromServer ? clientPort : port, LAN_ADDRESS));
  });
  await once(proxy.bind(0, LAN_ADDRESS), "listening");
  proxy.unref();
  return proxy.address().port;
}

/** The median time from starting the program to its having joined, and left again. */
async function medianJoinSeconds(t, link) {
  const times = [];
  while (times.length < JOINS) {
    const start = performance.now();
    await new Program(t, "korok", ["bot", link, "--seconds", "0"]).waitFor(/^1 joined/m);
    times.push((performance.now() - start) / 1000);
  }
  return times.sort((a, b) => a - b)[Math.floor(JOINS / 2)].toFixed(2);
}

async function relayTotals(relay) {
  const metrics = await (await fetch(`http://${METRICS_ADDRESS}/metrics`)).text();
  const [user, system] = readFileSync(`/proc/${relay.child.pid}/stat`, "utf8").split(" ").slice(13);
  return {
    bytes: Number(metrics.match(/sent_bytes_total (\d+)/)[1]),
    cpuSeconds: (Number(user) + Number(system)) / CLOCK_TICKS_PER_SECOND,
  };
}

test("a relay", async (t) => {
  const relay = await startRelay(t, ["--metrics", METRICS_ADDRESS]);
  const relayPort = await delayTcp(t, Number(new URL(relay.url).port));
  const options = ["--relay", `${LAN_ADDRESS}:${relayPort}`, "--seed", "2", "--goal", "99"];
  const server = new Program(t, "korok-server", ["--bind", `${LAN_ADDRESS}:24620`, ...options]);
  const [, link] = await server.waitFor(/^Link: (\S+)\n/m);
  await server.waitFor(/reachable through the relay/);

  const direct = link.replace(":24620", `:${await delayUdp(t, 24620)}`);
  console.log(`To the lobby, directly: ${await medianJoinSeconds(t, direct)} s (3 s at most)`);
  // With no UDP, the addresses get their head start in vain, and no hole can be punched.
  execFileSync("nft", [
    "table ip bench { chain input { type filter hook input priority 0; meta l4proto udp drop; }; }",
  ]);
  console.log(`To the lobby, relayed: ${await medianJoinSeconds(t, link)} s (3 s at most)`);

  new Program(t, "korok", ["bot", link, "--count", "8", "--json"]);
  await server.waitFor(/the hunt is on/);
  const before = await relayTotals(relay);
  await sleep(RACE_SECONDS * 1000);
  const after = await relayTotals(relay);
  const perSecond = (name) => (after[name] - before[name]) / RACE_SECONDS;
  console.log(`A race of eight: ${(perSecond("bytes") / 1000).toFixed(0)} kB/s passed on`);
  console.log(`The relay's share of a core: ${(100 * perSecond("cpuSeconds")).toFixed(1)}%`);
  console.log(readFileSync(`/proc/${relay.child.pid}/status`, "utf8").match(/VmHWM.*/)[0]);
});
