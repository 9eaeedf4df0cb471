// Keeps the cache of drawings up to date, with work that gives way to taps.
import { AGAIN, askLater } from "../engine/queue.js";
import { settings } from "../page/dom.js";
import { edition } from "../site.js";
import * as database from "./database.js";
import * as documents from "./documents.js";
import { alsoRead, DRAWN, nameOf, OUTCOMES, recall, sourceOf, tableName } from "./drawings.js";
import { documentJob } from "./job.js";
import * as local from "./local.js";
import { newTap } from "./pending.js";
import { recallAll } from "./remembered.js";

/** @typedef {import("./drawings.js").Subject} Subject */
/** @typedef {import("./drawings.js").Drawing} Drawing */
/** @typedef {import("./drawings.js").Outcome} Outcome */

const LONGEST_COPY = 60_000; // pending work shares that small store
const WHEN_QUIET_FOR = 250;
/** @type {Map<string, Subject>} those that were on a page of this visit, by their documents */
const subjects = new Map();
let timer = 0;
let round = 0;

/** @param {database.Texts} texts */
const store = (texts) => database.update([], () => texts);

/** @param {Subject} subject of a tool that is to be kept drawn */
export function keepDrawn(subject) {
  subjects.set(nameOf(subject), subject);
  schedule();
}

function schedule() {
  clearTimeout(timer);
  round += 1;
  // A phone may freeze a hidden tab at once.
  timer = setTimeout(() => renewAll(round).catch(() => {}), document.hidden ? 0 : WHEN_QUIET_FOR);
}

/**
 * @param {number} own the round that asks; a newer one calls it off
 * @param {Subject} subject
 * @param {string[]} reads
 * @param {object} request
 * @returns {Promise<[any, database.Texts]>} the reply, and the documents that it was made from
 */
const askEngine = (own, { scope, ...subject }, reads, request) =>
  new Promise((resolve, reject) => {
    const job = documentJob({
      reads: new Set(reads),
      request: () =>
        own === round ? { ...subject, remembered: recallAll(scope), ...request } : null,
      done: (reply, _, sent) => (own === round ? resolve([reply, sent]) : reject(AGAIN)),
      fail: reject,
    });
    askLater(job);
  });

/** @param {number} own @param {Subject} subject @returns {Promise<Drawing>} */
async function renewDrawing(own, subject) {
  const current = await recall(subject);
  if (current) return current;
  const uid = newTap();
  const [{ html, keys, ...reply }, sent] = await askEngine(own, subject, alsoRead(subject), {
    ask: "ahead",
    uid,
  });
  const reads = [...reply.reads, ...alsoRead(subject)];
  const drawing = { subject, reads, from: sourceOf(reads, sent), uid, html, keys };
  await store(new Map([[nameOf(subject), JSON.stringify(drawing)]]));
  return drawing;
}

/** @param {number} own @param {Drawing} drawing @param {string} action */
async function writeTable(own, { subject, reads, from, keys }, action) {
  /** @type {Outcome[] | null} */
  let table = [];
  for (let whole = false; table && !whole; ) {
    const request = { ask: "outcomes", action, start: table.length };
    const [reply, sent] = await askEngine(own, subject, reads, request);
    if (sourceOf(reads, sent) !== from) return;
    table = reply.outcomes && [...table, ...reply.outcomes];
    whole = reply.whole;
  }
  await store(new Map([[tableName(keys[action]), JSON.stringify(table)]]));
}

/** @param {Drawing[]} drawings */
function copyForFirstPaint(drawings) {
  if (documents.provisional.size) return;
  const small = drawings.filter(({ html }) => html.length <= LONGEST_COPY);
  const copies = small.map(({ subject, uid, html }) => [
    nameOf(subject).slice(DRAWN.length),
    { uid, html },
  ]);
  // A tab on version 1 may change its tables without removing this.
  const old = settings.games.map((name) => ({ name, text: local.read(local.OLD + name) }));
  local.write(
    local.FIRST_PAINT,
    JSON.stringify({ edition, old, drawings: Object.fromEntries(copies) }),
  );
}

/** The sheet stays drawn even when its data is changed from another page. @param {number} own */
async function renewAll(own) {
  /** @type {[string, Drawing][]} */
  const stored = [...(await database.read([DRAWN]))].map(([n, text]) => [
    n,
    JSON.parse(text ?? ""),
  ]);
  const all = new Map(subjects);
  for (const [name, { subject }] of stored) if (name === nameOf(subject)) all.set(name, subject);
  const drawings = [];
  for (const [name, subject] of all) {
    const drawing = await renewDrawing(own, subject).catch(() => null);
    if (own !== round) return;
    if (drawing) drawings.push(drawing);
    else await store(new Map([[name, null]])); // of a tool that is no more
  }
  copyForFirstPaint(drawings);
  const present = new Set(await database.namesIn(OUTCOMES));
  const inOtherLanguages = stored.filter(([name]) => !all.has(name)).map(([, drawing]) => drawing);
  const keys = [...drawings, ...inOtherLanguages].flatMap((each) => Object.values(each.keys));
  const unwanted = [...present].filter((name) => !keys.map(tableName).includes(name));
  if (unwanted.length) await store(new Map(unwanted.map((name) => [name, null])));
  for (const drawing of drawings) {
    for (const [action, key] of Object.entries(drawing.keys)) {
      if (!present.has(tableName(key))) await writeTable(own, drawing, action);
    }
  }
}

documents.watchers.add((changes, writer) => {
  const names = [...(changes?.keys() ?? [])];
  if (!names.some((name) => documents.covers([documents.CAMPAIGNS, "open/"], name))) return;
  round += 1; // what is being drawn is out of date
  if (writer !== undefined) schedule(); // another tab renews after its own changes
});
addEventListener("submit", () => subjects.size && schedule()); // a tap is on its way: not quiet yet
document.addEventListener("visibilitychange", () => document.hidden && subjects.size && schedule());
