// The roll log: stored as data, drawn by the engine in the reader's language.
import { ask, askLater } from "../engine/queue.js";
import { copy } from "../store/files.js";
import { StoredList } from "../store/lists.js";
import * as storage from "../store/storage.js";
import { element, find, fragment, language, onTap, settings, texts } from "./dom.js";

/** @typedef {{number: number, time: number, tap: string, undone: boolean, record: object}} Entry */
/** @typedef {{record: object, html: string}} Roll */

const BATCH = 10; // small, so that a tap never waits long behind the drawing of old rolls
const list = find("[role=log] ol");
const clock = new Intl.DateTimeFormat(language, { timeStyle: "short" });
/** @type {StoredList<Entry>} */
const log = new StoredList(
  "log",
  "rolls",
  (entry) => Number.isSafeInteger(entry.number) && !Number.isNaN(new Date(entry.time).getTime()),
);
/** @type {Map<string, HTMLElement>} the items drawn so far, by their entries' JSON */
const drawn = new Map();
/** @type {WeakMap<Entry, string>} */
const keys = new WeakMap();
let drawing = false;

/** @param {Entry} entry */
function keyOf(entry) {
  if (!keys.has(entry)) keys.set(entry, JSON.stringify(entry));
  return /** @type {string} */ (keys.get(entry));
}

/** Its number makes the same result twice visibly a new roll. @param {Entry} entry */
export function stamp({ number, time }) {
  return element(
    "p",
    { className: "stamp" },
    `${texts.roll_number} ${number} · ${clock.format(time)}`,
  );
}

/** @param {Entry} entry @param {string} html */
const draw = (entry, html) =>
  drawn.set(keyOf(entry), element("li", {}, stamp(entry), fragment(html)));

/** Make the list match the stored log, newest first, and have the engine draw what is missing. */
function sync() {
  const entries = log.items.toReversed();
  const wanted = new Set(entries.map(keyOf));
  for (const [key, item] of drawn) {
    if (!wanted.has(key) && drawn.delete(key)) item.remove();
  }
  let next = list.firstElementChild;
  for (const key of wanted) {
    const item = drawn.get(key);
    if (item === next) next = next.nextElementSibling;
    else if (item) list.insertBefore(item, next);
  }
  const missing = entries.filter((entry) => !drawn.has(keyOf(entry))).slice(0, BATCH);
  const state = missing.length ? texts.log_loading : entries.length ? "" : texts.log_empty;
  find("#log-state").textContent = state;
  if (!missing.length || drawing) return;
  drawing = true;
  askLater({
    request: () => ({ ask: "log", entries: missing.map(keyOf) }),
    answer: ({ entries: cards }) => {
      for (const [index, entry] of missing.entries()) {
        if (!drawn.has(keyOf(entry))) draw(entry, cards[index]);
      }
      drawing = false;
      sync();
    },
  });
}

/**
 * @param {Roll[]} rolls
 * @param {string} tap
 * @returns {Entry | undefined} the first of the new entries
 */
export function append(rolls, tap) {
  if (!rolls.length) return;
  const first = (log.items.at(-1)?.number ?? 0) + 1;
  const entries = rolls.map(({ record, html }, index) => {
    const entry = { number: first + index, time: Date.now(), tap, undone: false, record };
    draw(entry, html);
    return entry;
  });
  log.save([...log.items, ...entries].slice(-settings.logLength));
  sync();
  return entries[0];
}

/** @param {{tap: string, undone?: boolean, records?: object[]}} change to one past tap's rolls */
export function amend({ tap, undone, records = [] }) {
  const revealed = [...records];
  /** @param {Entry} entry */
  const amended = (entry) => ({
    ...entry,
    undone: undone ?? entry.undone,
    record: revealed.pop() ?? entry.record,
  });
  // From the end, since the tap's first rolls may have left the log.
  log.save(
    log.items
      .toReversed()
      .map((entry) => (entry.tap === tap ? amended(entry) : entry))
      .reverse(),
  );
  sync();
}

onTap("#copy-log", () => {
  const request = () => ({ ask: "log_text", entries: log.items.map(keyOf) });
  copy(new Promise((done) => ask({ request, answer: (reply) => done(reply.copy) })), "copied");
});

storage.watchers.add((name, writer) => {
  if ((name === log.name || name === storage.ANY) && writer !== log) sync();
});
sync();
