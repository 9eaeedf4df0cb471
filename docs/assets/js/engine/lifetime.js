// The worker's life: starting it, watching it and replacing it.
import { isServedFromCache } from "../page/dom.js";
import { assets } from "../site.js";
import { Watchdog } from "../watchdog.js";

const START_PATIENCE = 30_000;
const REPLY_PATIENCE = 6000;
const CHARACTERS_PER_MS = 200; // a large import earns more time
const workerUrl = new URL("js/workers/worker.js", assets);

export const status = { state: "idle", progress: 0, cause: "" };
/** @type {Set<() => void>} */
export const watchers = new Set();

/** @type {Worker | undefined} */ let worker;
/** @type {((reply: string | null) => void) | null} */ let deliver = null;
const watchdog = new Watchdog(() => lose(status.progress < 1 ? "download" : "crashed"));
/** Whether the reader has been in another app during this start, which may have cut it off. */
let wasAway = false;

/** @param {Partial<typeof status>} change */
function update(change) {
  Object.assign(status, change);
  document.documentElement.dataset.engine = status.state === "idle" ? "loading" : status.state;
  for (const watcher of [...watchers]) watcher();
}

function launch() {
  if (typeof WebAssembly === "undefined") return update({ state: "failed", cause: "unsupported" });
  wasAway = document.hidden;
  update({ state: "loading", progress: 0 });
  worker = new Worker(workerUrl, {
    type: "module",
    name: isServedFromCache() ? "behind-service-worker" : "",
  });
  const tools = [...document.querySelectorAll("rule-page rule-tool:not(.pane[hidden] *)")];
  worker.postMessage({
    tools: tools.map((tool) => tool.getAttribute("data-name")).join(" "),
    maxTouchPoints: navigator.maxTouchPoints,
  });
  worker.onerror = () => lose(status.progress ? "crashed" : "download");
  worker.onmessage = ({ data }) => {
    watchdog.stop();
    if (data.failure) return lose(data.failure);
    if (data.reply) return deliver?.(data.reply);
    if (data.ready) return update({ state: "ready" });
    watchdog.expectNews(START_PATIENCE);
    if (data.progress === 1 || Math.abs(data.progress - status.progress) >= 0.01) update(data);
  };
  watchdog.expectNews(START_PATIENCE);
}

/**
 * Drop the worker, and with it any late reply. One that had been working is replaced at once.
 * @param {string} cause
 */
function lose(cause) {
  watchdog.stop();
  if (worker) Object.assign(worker, { onmessage: null, onerror: null }).terminate();
  worker = undefined;
  const interrupted = wasAway && cause === "download";
  if (status.state === "ready" || (interrupted && !document.hidden)) launch();
  else if (!interrupted) update({ state: "failed", cause });
  deliver?.(null);
}

// An interrupted start goes on when the reader is back. The files that had arrived are in the cache.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) wasAway = true;
  else if (status.state === "loading" && !worker) launch();
});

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

/**
 * @param {string} message
 * @returns {Promise<string | null>} null if the worker was lost
 */
export function send(message) {
  return new Promise((resolve) => {
    deliver = resolve;
    worker?.postMessage(message);
    watchdog.expectNews(REPLY_PATIENCE + message.length / CHARACTERS_PER_MS);
  });
}
