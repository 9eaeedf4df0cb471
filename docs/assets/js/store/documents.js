// The reader's documents as this tab sees them, and news of every change to them.
import { namespace } from "../site.js";
import * as database from "./database.js";
import * as local from "./local.js";
import * as pending from "./pending.js";

/** @typedef {database.Texts} Texts */

export const ROLLS = "rolls/";
export const CAMPAIGNS = "table/";
export const VERSION_2 = "campaign/";
const NOTES = "notes/";
const TAKEN = "upgraded/";
/** Each is followed by a campaign's key. */
const OF_A_CAMPAIGN = [CAMPAIGNS, NOTES, "journal/", "undo/"];
/** Taking one of these for absent would show an empty table, or take old data in twice. */
const ESSENTIAL = [...OF_A_CAMPAIGN, "open/", VERSION_2, TAKEN];

/**
 * `changes` is null when anything may have changed. `writer` lets one pass over its own change.
 * @type {Set<(changes: Texts | null, writer?: unknown) => void>}
 */
export const watchers = new Set();

/** What pending work has come to, while it can't be written. @type {Texts} */
export const provisional = new Map();

/**
 * Spares a tap the wait for the database. A commit finds out if it is out of date. Of folders, it
 * has the empty ones.
 * @type {Texts}
 */
const known = new Map();
/**
 * All that this page has seen in the database, for when that fails or is erased. A folder that was
 * read whole is here too, as null.
 * @type {Texts}
 */
const lastKnown = new Map();
let news = 0;
/** What earlier editions stored is large, and every tool asks. @type {Promise<Texts> | null} */
let leftBehind = null;
const otherTabs = new BroadcastChannel(namespace);

/** @param {Iterable<string>} names @param {string} name */
export const covers = (names, name) =>
  [...names].some((own) => (own.endsWith("/") ? name.startsWith(own) : own === name));

/** @param {string} name */
const isPending = (name) => covers([pending.DRAFTS, local.PENDING], name);

/** @param {string} name */
export const isInDatabase = (name) => !local.holds(name) && !isPending(name);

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

/** @param {Texts} texts as the database has them @param {string[]} folders that are there whole */
export function noteSeen(texts, folders = []) {
  for (const name of folders.length ? lastKnown.keys() : []) {
    if (folders.some((folder) => name.startsWith(folder))) lastKnown.set(name, null);
  }
  for (const name of folders) lastKnown.set(name, null);
  for (const [name, text] of texts) lastKnown.set(name, text);
}

/** @param {string[]} names @returns {Texts} */
export const recollect = (names) => new Map([...lastKnown].filter(([n]) => covers(names, n)));

/** Whether the database is failing, and this page has never seen this in it. @param {string} name */
export const isUnread = (name) =>
  database.state === "failing" &&
  covers(ESSENTIAL, name) &&
  !lastKnown.has(name) &&
  !lastKnown.has(`${name.split("/")[0]}/`);

/** @param {string[]} names */
async function readStored(names) {
  const before = news;
  // No tap needs a campaign's notes, but if the database is erased, only what was seen comes back.
  const heads = names.filter((name) => name.startsWith(CAMPAIGNS));
  const notes = heads.map((name) => name.replace(CAMPAIGNS, NOTES));
  const found = await database.read([...names, ...notes]).catch(() => null);
  if (!found) return recollect(names);
  const isEmpty = (/** @type {string} */ name) => ![...found.keys()].some((n) => covers([name], n));
  for (const name of names.filter(isEmpty)) found.set(name, null);
  if (news === before) {
    learn(found);
    noteSeen(found, names.filter(database.isFolder));
  } else noteSeen(new Map([...found].filter(([name]) => !lastKnown.has(name))));
  return new Map([...found].filter(([name]) => covers(names, name)));
}

/**
 * @param {string[]} names a name ending in / brings the whole folder
 * @returns {Promise<Texts>} which has each of the names, a folder's too. See also `isUnread`.
 */
export async function read(names) {
  /** @type {Texts} */
  const texts = new Map(names.map((name) => [name, known.get(name) ?? null]));
  const absent = names.filter((name) => isInDatabase(name) && !known.has(name));
  if (absent.length) for (const [name, text] of await readStored(absent)) texts.set(name, text);
  const others = [
    ...names.filter(local.holds).flatMap(local.readFolder),
    ...(names.some(isPending) ? pending.asDocuments() : []),
    ...provisional,
  ];
  for (const [name, text] of others) if (covers(names, name)) texts.set(name, text);
  return texts;
}

/** Whether an earlier edition has stored something that the engine has yet to take in. */
export async function awaitsUpgrade() {
  leftBehind ??= read([VERSION_2, TAKEN]);
  const texts = new Map([...(await leftBehind), ...(await read([local.OLD]))]);
  const takenIn = (/** @type {string} */ name) => TAKEN + name.replace(local.OLD, "");
  return [...texts].some(
    ([name, text]) => text !== null && !name.startsWith(TAKEN) && texts.get(takenIn(name)) !== text,
  );
}

/** @param {Texts | null} changes @param {unknown} [writer] */
export function announce(changes, writer) {
  const isOld = (/** @type {string} */ name) => covers([VERSION_2, TAKEN], name);
  if (!changes || [...changes.keys()].some(isOld)) leftBehind = null;
  for (const watcher of [...watchers]) watcher(changes, writer);
}

/** @param {Texts} written to the database by this tab */
export function noteWritten(written) {
  news += 1;
  learn(written);
  noteSeen(written);
  if (written.size) otherTabs.postMessage(written);
}

/** @param {Texts | null} changes made elsewhere */
export function forget(changes) {
  news += 1;
  unlearn([...(changes ?? known).keys()]);
  announce(changes);
}

/** @param {string} name @param {Map<string, string>} moved the new keys, by the old */
function renamed(name, moved) {
  const [kind, game, own, ...rest] = name.split("/");
  const key = covers([...OF_A_CAMPAIGN, ROLLS], name) && moved.get(`${game}/${own}`);
  return key ? [kind, key, ...rest].join("/") : name;
}

// Another tab may have begun a new campaign under the same key by now. Then both stay, unmixed.
database.whenErased((stored) => {
  const seen = [...lastKnown].filter(([, text]) => text !== null);
  const moved = new Map(
    seen
      .filter(([name, text]) => name.startsWith(CAMPAIGNS) && (stored.get(name) ?? text) !== text)
      .map(([name]) => name.slice(CAMPAIGNS.length))
      .map((key) => [key, key.replace(/[^/]*$/, pending.newTap())]),
  );
  /** @type {Texts} */
  const back = new Map(seen.map(([name, text]) => [renamed(name, moved), text]));
  for (const name of stored.keys()) back.delete(name);
  return back;
});

otherTabs.onmessage = ({ data }) => {
  noteSeen(data);
  forget(data);
};
// A page that was frozen, or kept for the Back button, has missed those messages.
addEventListener("pageshow", ({ persisted }) => persisted && forget(null));
document.addEventListener("visibilitychange", () => document.hidden || forget(null));
