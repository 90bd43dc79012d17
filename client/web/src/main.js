// Checks that the browser can run the game, downloads the program, and starts it.

import { watchCapture } from "./capture.js";
import { watchForDroppedFiles } from "./files.js";
import init, { startGame } from "./korok.js";
import { findMissingRequirement } from "./requirements.js";
import { keepBrowserShortcuts, linkInUrl } from "./screen.js";
import { watchForSoundPermission } from "./sound.js";
import { reportStop, showProblem, showProgress } from "./status.js";
import { startWorkers } from "./workers.js";

/** A download that brings nothing for this long is given up. */
const STALL_TIMEOUT_MS = 30_000;

/**
 * Compiles the program as it arrives. This does not rely on the host's knowing its content type.
 * @returns {Promise<WebAssembly.Module>}
 */
async function downloadProgram() {
  const stall = new AbortController();
  let timer = setTimeout(() => stall.abort(), STALL_TIMEOUT_MS);
  const response = await fetch(new URL("korok_bg.wasm", import.meta.url), { signal: stall.signal });
  if (!response.ok || !response.body) {
    throw new Error(`the host answered ${response.status}`);
  }

  // A compressed response's own length is not that of the bytes which come out of it.
  const totalBytes = Number(document.body.dataset.programBytes);
  let receivedBytes = 0;
  const counter = new TransformStream({
    transform(chunk, controller) {
      clearTimeout(timer);
      timer = setTimeout(() => stall.abort(), STALL_TIMEOUT_MS);
      receivedBytes += chunk.length;
      showProgress("Fetching the game…", receivedBytes / totalBytes);
      controller.enqueue(chunk);
    },
    flush() {
      clearTimeout(timer);
      performance.mark("downloaded");
    },
  });
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(
    new Response(response.body.pipeThrough(counter), { headers }),
  );
}

async function main() {
  const missing = await findMissingRequirement();
  if (missing) {
    showProblem(missing.title, missing.advice);
    return;
  }

  let program;
  try {
    program = await downloadProgram();
  } catch (error) {
    showProblem(
      "The game could not be fetched",
      "Check your connection and reload. If this is a friend's own page, ask them whether their " +
        `game is still running.\n\n(${error})`,
    );
    return;
  }
  performance.mark("compiled");
  showProgress("Starting…", 1);

  startWorkers(program);
  watchForSoundPermission(program);
  watchCapture();
  watchForDroppedFiles();
  keepBrowserShortcuts();
  await init({ module_or_path: program });
  startGame(linkInUrl(), new URLSearchParams(location.search).has("diagnostics"));
}

// A panic ends in a trap. Other errors may be an extension's, and do not stop the game.
window.onerror = (_message, source, _line, _column, error) => {
  if (error instanceof WebAssembly.RuntimeError || source?.includes("korok.js")) {
    reportStop(`The game has crashed; please report it. (${error})`);
  }
};
window.addEventListener("unhandledrejection", ({ reason }) => {
  if (reason instanceof WebAssembly.RuntimeError) {
    reportStop(`The game has crashed; please report it. (${reason})`);
  }
});
main().catch((error) => reportStop(`The game could not start. (${error})`));
