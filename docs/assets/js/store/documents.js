// The reader's documents as this tab sees them, and news of every change to them.
import { namespace } from "../site.js";
import * as database from "./database.js";
import * as local from "./local.js";

/** @typedef {database.Texts} Texts */

export const ROLLS = "rolls/";

/**
 * `changes` is null when anything may have changed. `writer` lets one pass over its own change.
 * @type {Set<(changes: Texts | null, writer?: unknown) => void>}
 */
export const watchers = new Set();

/** What could not be saved, with the stored text that it was made from. */
export const unsaved = /** @type {Map<string, {text: string | null, base: string | null}>} */ (
  new Map()
);

/**
 * Spares a tap the wait for the database. A commit finds out if it is out of date. Of folders, it
 * has the empty ones.
 * @type {Texts}
 */
const known = new Map();
let news = 0;
const otherTabs = new BroadcastChannel(namespace);

/** @param {Iterable<string>} names @param {string} name */
export const covers = (names, name) =>
  [...names].some((own) => (own.endsWith("/") ? name.startsWith(own) : own === name));

/** @param {Texts} texts */
function learn(texts) {
  unlearn([...texts.keys()]);
  for (const [name, text] of texts) if (!name.startsWith(ROLLS)) known.set(name, text);
}

/** @param {string[]} names along with the folders that they are in */
function unlearn(names) {
  for (const own of known.keys()) {
    if (own.endsWith("/") && names.some((name) => name.startsWith(own))) known.delete(own);
  }
  for (const name of names) known.delete(name);
}

/** @param {string[]} names */
async function readStored(names) {
  const found = await database.read(names);
  const isEmpty = (/** @type {string} */ name) => ![...found.keys()].some((n) => covers([name], n));
  for (const name of names.filter(isEmpty)) found.set(name, null);
  return found;
}

/**
 * @param {string[]} names a name ending in / brings the whole folder
 * @returns {Promise<Texts>} which has each of the names, a folder's too
 */
export async function read(names) {
  /** @type {Texts} */
  const texts = new Map(names.map((name) => [name, known.get(name) ?? null]));
  const absent = names.filter((name) => !local.holds(name) && !known.has(name));
  if (absent.length) {
    const before = news;
    const found = await readStored(absent).catch(() => new Map());
    if (news === before) learn(found);
    for (const [name, text] of found) texts.set(name, text);
  }
  for (const name of names.filter(local.holds)) {
    for (const [own, text] of local.readFolder(name)) if (covers([name], own)) texts.set(own, text);
  }
  for (const [name, { text }] of unsaved) if (covers(names, name)) texts.set(name, text);
  return texts;
}

/** Whether version 1 has stored something that the engine has yet to take in. */
export async function awaitsUpgrade() {
  const old = local.readFolder(local.OLD);
  const takenIn = (/** @type {string} */ name) => name.replace(local.OLD, "upgraded/");
  const taken = await read(old.map(([name]) => takenIn(name)));
  return old.some(([name, text]) => taken.get(takenIn(name)) !== text);
}

/** @param {Texts | null} changes @param {unknown} [writer] */
export function announce(changes, writer) {
  for (const watcher of [...watchers]) watcher(changes, writer);
}

/** @param {Texts} written to the database by this tab */
export function noteWritten(written) {
  news += 1;
  learn(written);
  if (written.size) otherTabs.postMessage(written);
}

/** @param {Texts | null} changes made elsewhere */
export function forget(changes) {
  news += 1;
  unlearn([...(changes ?? known).keys()]);
  announce(changes);
}

otherTabs.onmessage = ({ data }) => forget(data);
// A page that was frozen, or kept for the Back button, has missed those messages.
addEventListener("pageshow", ({ persisted }) => persisted && forget(null));
document.addEventListener("visibilitychange", () => document.hidden || forget(null));
