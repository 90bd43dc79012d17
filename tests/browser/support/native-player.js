// The installed game in a real window, on a virtual display of its own.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";

import { Player, QUICK_SETTINGS } from "./player.js";
import { PROGRAMS, temporaryFolder } from "./programs.js";

export class NativePlayer extends Player {
  #state;
  #lines;
  #env;
  #pid;

  /** Starts the game, which runs until the test ends. */
  static async start(test, args, { size = "640x360", settings = QUICK_SETTINGS } = {}) {
    const display = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", `${size}x24`]);
    const [number] = await once(createInterface(display.stdout), "line");
    const home = temporaryFolder(test);
    writeFileSync(path.join(home, "settings.toml"), settings);

    const player = new NativePlayer();
    const { PATH } = process.env;
    player.#env = { PATH, DISPLAY: `:${number}`, KOROK_HOME: home, KOROK_DIAGNOSTICS: "1" };
    const game = spawn(path.join(PROGRAMS, "korok"), [...args, "--size", size], {
      env: player.#env,
      stdio: ["ignore", "pipe", process.env.KOROK_TEST_LOG ? "inherit" : "ignore"],
    });
    player.#pid = game.pid;
    test.after(() => {
      game.kill("SIGKILL");
      display.kill();
    });
    player.#lines = createInterface(game.stdout).on("line", (line) => {
      if (line.startsWith("{")) {
        player.#state = JSON.parse(line);
      }
    });

    await player.waitFor("a window", () => true);
    player.xdotool("search --class ^korok$ windowfocus --sync");
    return player;
  }

  async state() {
    return this.#state;
  }

  async frames(count) {
    for (let frame = 0; frame < count; frame++) {
      await once(this.#lines, "line");
    }
  }

  async click(text) {
    const { x, y } = await this.find(text);
    this.xdotool(`mousemove ${Math.round(x)} ${Math.round(y)} click 1`);
    await this.frames(2);
  }

  /** The CPU time that the window's thread has used so far. */
  threadCpuMs() {
    return parseInt(readFileSync(`/proc/${this.#pid}/schedstat`, "utf8")) / 1e6;
  }

  xdotool(words) {
    execFileSync("xdotool", words.split(" "), { env: this.#env });
  }

  /** Returns the window's picture as a PNG file's bytes. */
  screenshot() {
    return execFileSync("import", ["-window", "root", "png24:-"], {
      env: this.#env,
      maxBuffer: Infinity,
    });
  }
}
