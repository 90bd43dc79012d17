// The pool of Workers that generate land, tiles and meshes.

import { reportStop } from "./status.js";

const MIN_WORKERS = 2;
/** Each Worker has its own memory, which a phone is short of. */
const MAX_WORKERS = 4;

/**
 * A Worker answers in order, so its callbacks wait in a queue.
 * @typedef {{ worker: Worker, waiting: ((output: Uint8Array) => void)[] }} PoolMember
 */

/** @type {PoolMember[]} */
const pool = [];

/** @type {WebAssembly.Module | undefined} */
let startedProgram;

/**
 * @param {WebAssembly.Module} program
 * @param {number} [count] By default, this suits the number of cores.
 */
export function startWorkers(program, count) {
  startedProgram = program;
  count ??= Math.min(Math.max(navigator.hardwareConcurrency - 1, MIN_WORKERS), MAX_WORKERS);
  while (pool.length < count) {
    const worker = new Worker(new URL("job-worker.js", import.meta.url), { type: "module" });
    /** @type {PoolMember} */
    const member = { worker, waiting: [] };
    worker.onmessage = ({ data }) => member.waiting.shift()?.(data);
    worker.onerror = reportWorkerError;
    worker.postMessage(program);
    pool.push(member);
  }
}

/** @returns {WebAssembly.Module | undefined} */
export function compiledProgram() {
  return startedProgram;
}

/**
 * In a Worker there is no page to tell, so the error goes on to the Worker's owner.
 * @param {ErrorEvent} event
 */
export function reportWorkerError(event) {
  if (globalThis.document) {
    reportStop(`A part of the game could not be loaded, or has crashed. ${event.message ?? ""}`);
  }
}

/**
 * Gives a job to the Worker that has the fewest waiting.
 * @param {string} name
 * @param {Uint8Array} input
 * @returns {Promise<Uint8Array>}
 */
export function runInWorker(name, input) {
  const { worker, waiting } = pool.reduce((best, member) =>
    member.waiting.length < best.waiting.length ? member : best,
  );
  worker.postMessage({ name, input });
  return new Promise((resolve) => waiting.push(resolve));
}
