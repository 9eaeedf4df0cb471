// A cache of tools as the engine would draw them now, with tables of their rolls' outcomes, for a
// page that opens before Python has started. Losing it costs only time.
import { AGAIN, askLater } from "../engine/queue.js";
import { language } from "../page/dom.js";
import { edition } from "../site.js";
import * as database from "./database.js";
import * as documents from "./documents.js";
import { documentJob, newTap } from "./job.js";
import { recallAll } from "./remembered.js";

/** @typedef {{tool: string, options: object, game: string, scope: string}} Subject */
/** @typedef {{rolls: import("./rolls.js").Roll[], html: string}} Outcome */
/**
 * @typedef {object} Drawing
 * @property {Subject} subject
 * @property {string[]} reads
 * @property {string} from all that it was drawn from
 * @property {string} uid which stands for the tool's own id in `html`
 * @property {string} html
 * @property {Record<string, string>} keys of the tables of outcomes, by their buttons' actions
 */

const DRAWN = `${database.CACHE}drawn/`;
const OUTCOMES = `${database.CACHE}outcomes/`;
const WHEN_QUIET_FOR = 250;
/** @type {Map<string, Subject>} those that were on a page of this visit, by their documents */
const subjects = new Map();
let timer = 0;
let round = 0;

/** @param {Subject} subject */
const nameOf = ({ game, scope }) => `${DRAWN}${language}/${game}/${scope}`;
/** @param {string} key */
const tableName = (key) => `${OUTCOMES}${edition}/${key}`;
/** @param {string} name */
const load = async (name) => JSON.parse((await database.read([name])).get(name) ?? "null");
/** @param {database.Texts} texts */
const store = (texts) => database.update([], () => texts);

/** @param {Subject} subject @param {string[]} reads @param {database.Texts} texts */
function sourceOf(subject, reads, texts) {
  const used = [...texts].filter(([name]) => documents.covers(reads, name)).sort();
  return JSON.stringify([edition, Object.entries(recallAll(subject.scope)).sort(), used]);
}

/**
 * @param {Subject} subject
 * @returns {Promise<(Drawing & {texts: database.Texts}) | null>} null unless it is up to date
 */
export async function recall(subject) {
  /** @type {Drawing | null} */
  const drawing = await load(nameOf(subject)).catch(() => null);
  if (!drawing?.reads) return null;
  const texts = await documents.read(drawing.reads);
  return sourceOf(subject, drawing.reads, texts) === drawing.from ? { ...drawing, texts } : null;
}

/** @param {string} key @returns {Promise<Outcome[] | null>} */
export const outcomesOf = (key) => load(tableName(key)).catch(() => null);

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
  const [{ html, keys, reads }, sent] = await askEngine(own, subject, [], { ask: "ahead", uid });
  const drawing = { subject, reads, from: sourceOf(subject, reads, sent), uid, html, keys };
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
    if (sourceOf(subject, reads, sent) !== from) return;
    table = reply.outcomes && [...table, ...reply.outcomes];
    whole = reply.whole;
  }
  await store(new Map([[tableName(keys[action]), JSON.stringify(table)]]));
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
  const isOurs = changes && writer !== undefined;
  if (isOurs && [...changes.keys()].some((name) => /^(campaign|open)\//.test(name))) schedule();
});
document.addEventListener("visibilitychange", () => document.hidden && subjects.size && schedule());
