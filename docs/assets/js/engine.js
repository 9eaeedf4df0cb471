// The page's side of the worker: its life, and a queue in which every job is answered once.
import { isServedFromCache, language } from "./page.js";
import { exclusively } from "./storage.js";

/**
 * @typedef {object} Job
 * @property {() => object | null} request made when its turn comes; null if no longer wanted
 * @property {(reply: any) => unknown} answer may return AGAIN to have the job done afresh
 * @property {() => void} [fail] for a job that took the worker down twice
 * @property {number} [crashes]
 */

export const AGAIN = Symbol("again");
const START_PATIENCE = 30_000;
const REPLY_PATIENCE = 6000;
const CHARACTERS_PER_MS = 200; // a large import earns more time
const workerUrl = new URL("worker.js", import.meta.url);

export const status = { state: "idle", progress: 0, cause: "" };
/** @type {Set<() => void>} */
export const watchers = new Set();

/** @type {Job[]} */ const taps = [];
/** @type {Job[]} */ const chores = [];
/** @type {Worker | undefined} */ let worker;
/** @type {((reply: string | null) => void) | null} */ let deliver = null;
let watchdog = 0;
let draining = false;

/** @param {Partial<typeof status>} change */
function update(change) {
  Object.assign(status, change);
  document.documentElement.dataset.engine = status.state === "idle" ? "loading" : status.state;
  for (const watcher of [...watchers]) watcher();
}

/** @param {number} patience */
function expectNews(patience) {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => lose(status.progress < 1 ? "download" : "crashed"), patience);
}

function launch() {
  if (typeof WebAssembly === "undefined") return update({ state: "failed", cause: "unsupported" });
  update({ state: "loading", progress: 0 });
  worker = new Worker(workerUrl, {
    type: "module",
    name: isServedFromCache() ? "behind-service-worker" : "",
  });
  worker.onerror = () => lose(status.progress ? "crashed" : "download");
  worker.onmessage = ({ data }) => {
    clearTimeout(watchdog);
    if (data.failure) return lose(data.failure);
    if (data.reply) return deliver?.(data.reply);
    if (data.ready) {
      update({ state: "ready" });
      return drain();
    }
    expectNews(START_PATIENCE);
    if (data.progress === 1 || Math.abs(data.progress - status.progress) >= 0.01) update(data);
  };
  expectNews(START_PATIENCE);
}

/**
 * Drop the worker, and with it any late reply. One that had been working is replaced at once.
 * @param {string} cause
 */
function lose(cause) {
  clearTimeout(watchdog);
  if (worker) Object.assign(worker, { onmessage: null, onerror: null }).terminate();
  if (status.state === "ready") launch();
  else update({ state: "failed", cause });
  deliver?.(null);
}

export function start() {
  if (status.state === "idle") launch();
}

export async function retry() {
  if (status.state !== "failed") return;
  launch();
  // After a deploy this page's own files are gone, and only the new page can start.
  const response = await fetch(workerUrl, { method: "HEAD", cache: "no-store" }).catch(() => null);
  if (response?.status === 404) location.reload();
}

/** @param {Job} job that the reader is waiting for */
export function ask(job) {
  taps.push(job);
  start();
  drain();
}

/** @param {Job} job that gives way to taps, and does not by itself start the engine */
export function askLater(job) {
  chores.push(job);
  drain();
}

/** A tap's result goes on the screen before any chore. A hidden tab paints nothing, hence the limit. */
const painted = () =>
  new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 50);
  });

async function drain() {
  if (draining) return;
  draining = true;
  while (status.state === "ready" && taps.length + chores.length) {
    const queue = taps.length ? taps : chores;
    const work = () => perform(queue);
    await (queue === taps ? exclusively(work) : work()).catch(reportError);
    if (queue === taps && !taps.length && chores.length) await painted();
  }
  draining = false;
}

/** @param {Job[]} queue */
async function perform(queue) {
  const job = status.state === "ready" ? queue.shift() : undefined;
  const request = job?.request();
  if (!job || !request) return;
  const message = JSON.stringify({ language, ...request });
  /** @type {string | null} */
  const reply = await new Promise((resolve) => {
    deliver = resolve;
    worker?.postMessage(message);
    expectNews(REPLY_PATIENCE + message.length / CHARACTERS_PER_MS);
  });
  deliver = null;
  if (reply === null) job.crashes = (job.crashes ?? 0) + 1;
  if (job.crashes === 2) job.fail?.();
  else if (reply === null || job.answer(JSON.parse(reply)) === AGAIN) queue.unshift(job);
}
