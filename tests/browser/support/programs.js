// Runs the native programs, and waits for what they print.

import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const TARGET = path.resolve(process.env.CARGO_TARGET_DIR ?? "target");
export const PROGRAMS = path.join(TARGET, process.env.KOROK_TEST_PROFILE ?? "debug");
export const PAGE_FOLDER = path.join(TARGET, "web");
/** `scripts/test-browser` gives the namespace this address, besides loopback. */
export const LAN_ADDRESS = "192.168.7.5";
/** Two cores with no GPU take long over everything, so this bounds only a test that has failed. */
const PATIENCE_MS = 1000 * Number(process.env.KOROK_TEST_PATIENCE ?? 180);

/** Returns the first truthy result of `check`. */
export async function until(description, check) {
  const deadline = Date.now() + PATIENCE_MS;
  while (Date.now() < deadline) {
    const result = await check();
    if (result) {
      return result;
    }
    await sleep(100);
  }
  throw new Error(
    `gave up waiting for ${description instanceof Function ? description() : description}`,
  );
}

export function temporaryFolder(test) {
  const folder = mkdtempSync(path.join(tmpdir(), "korok-"));
  test.after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** A program that runs until its test ends. */
export class Program {
  output = "";

  /** `prefix` is a command that runs the program, as in another network namespace. */
  constructor(test, name, args, prefix = []) {
    const env = { ...process.env, KOROK_HOME: temporaryFolder(test) };
    const [first, ...rest] = [...prefix, path.join(PROGRAMS, name), ...args];
    this.child = spawn(first, rest, { env });
    this.exited = new Promise((resolve) => this.child.on("close", resolve));
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream.on("data", (text) => (this.output += text));
    }
    test.after(() => this.child.kill("SIGKILL"));
  }

  async waitFor(pattern) {
    return until(
      () => `${pattern} in: ${this.output}`,
      () => this.output.match(pattern),
    );
  }

  /** Types a line into a server's console. */
  command(line) {
    this.child.stdin.write(`${line}\n`);
  }

  async stop() {
    this.child.kill();
    await this.exited;
  }
}

/** Starts a relay that serves the page, over HTTPS with a certificate of its own. */
export async function startRelay(test, args = []) {
  const common = ["relay", "--bind", `${LAN_ADDRESS}:0`, "--web-root", PAGE_FOLDER];
  const relay = new Program(test, "korok-server", [...common, ...args]);
  [, relay.url] = await relay.waitFor(/^Relay: (\S+)\n/m);
  return relay;
}

/** Starts a server with its own page. `options` are added to the defaults, or replace them. */
export async function startServer(test, options = {}) {
  const all = {
    bind: "127.0.0.1:0",
    web: "127.0.0.1:0",
    "web-root": PAGE_FOLDER,
    seed: 2,
    ...options,
  };
  const args = Object.entries(all).flatMap(([name, value]) => [`--${name}`, String(value)]);
  const server = new Program(test, "korok-server", args);
  [, server.link] = await server.waitFor(/^In a browser: (\S+)\n/m);
  [, server.invite] = await server.waitFor(/^Link: (\S+)\n/m);
  server.status = () => {
    const json = execFileSync(path.join(PROGRAMS, "korok-server"), [
      "status",
      server.invite,
      "--json",
    ]);
    return JSON.parse(json);
  };
  return server;
}
