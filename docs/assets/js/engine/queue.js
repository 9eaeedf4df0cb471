// A queue for the worker, in which every job is answered once.
import { language } from "../page/dom.js";
import { send, start, status, watchers } from "./lifetime.js";

/** @typedef {object | null | typeof NOT_YET} Request null if no longer wanted */
/**
 * @typedef {object} Job
 * @property {() => Request | Promise<Request>} request made when its turn comes
 * @property {(reply: any) => unknown} answer may return AGAIN to have the job done afresh
 * @property {() => void} [fail] for a job that Python failed at, or that took the worker down twice
 * @property {number} [crashes]
 */

export const AGAIN = Symbol("again");
/** In place of a request: the job is set aside until `takeUpAgain`, and others pass it. */
export const NOT_YET = Symbol("not yet");

/** @type {Job[]} */ const groundwork = [];
/** @type {Job[]} */ const taps = [];
/** @type {Job[]} */ const chores = [];
/** @type {[Job[], Job][]} each with its queue */
const setAside = [];
let draining = false;

watchers.add(drain);

/** @param {Job} job that must come before any tap, and does not by itself start the engine */
export function askFirst(job) {
  groundwork.push(job);
  drain();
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

export const isAnySetAside = () => setAside.length > 0;
export const isAnyTapSetAside = () => setAside.some(([queue]) => queue !== chores);

export function takeUpAgain() {
  for (const [queue, job] of setAside.splice(0).reverse()) queue.unshift(job);
  drain();
}

/** A tap's result goes on the screen before any chore. A hidden tab paints nothing, hence the limit. */
export const painted = () =>
  new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 50);
  });

async function drain() {
  if (draining) return;
  draining = true;
  while (status.state === "ready") {
    const queue = [groundwork, taps, chores].find((jobs) => jobs.length);
    if (!queue) break;
    await perform(queue).catch(reportError);
    if (queue === taps && !taps.length && chores.length) await painted();
  }
  draining = false;
}

/** @param {Job[]} queue */
async function perform(queue) {
  const job = /** @type {Job} */ (queue.shift());
  const request = await job.request();
  if (request === NOT_YET) return void setAside.push([queue, job]);
  if (!request) return;
  const text = status.state === "ready" && (await send(JSON.stringify({ language, ...request })));
  const reply = text && JSON.parse(text);
  if (text === null) job.crashes = (job.crashes ?? 0) + 1;
  if (job.crashes === 2 || reply?.failed) job.fail?.();
  else if (!reply || (await job.answer(reply)) === AGAIN) queue.unshift(job);
}
