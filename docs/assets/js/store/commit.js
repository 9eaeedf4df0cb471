// Saving. A change is stored only over the very texts that it was worked out from. If the write
// fails, the change stays pending, and this page goes on as if it had been written.
import { settings } from "../page/dom.js";
import { mention } from "../page/notices.js";
import * as database from "./database.js";
import * as documents from "./documents.js";
import * as local from "./local.js";
import * as pending from "./pending.js";
import { LAST_NUMBER, namesByAge, numbered, openKey, pointerOf } from "./rolls.js";

/** @typedef {database.Texts} Texts */
/** @typedef {[string, import("./rolls.js").Entry][]} Logged */
/**
 * @typedef {object} Change
 * @property {Texts} [writes]
 * @property {Texts} [expected] texts of the database that it was worked out from
 * @property {import("./rolls.js").Throw} [thrown]
 * @property {unknown} [writer]
 * @property {any} [request] with which the engine would work it out again
 * @property {string} [campaign] the key of the one that it is made in, if not the open one
 * @property {string} [name] of its pending work
 * @property {boolean} [isKept] that work is pending already, so another tab may be doing it too
 */

const { provisional } = documents;
export const APPLIED = "applied-taps";
const TAPS_REMEMBERED = 100;
/** When storage is full, the cache makes room; then the older half of the rolls; then all. */
const SHARES_OF_ROLLS_KEPT = [1, 1, 0.5, 0];

/** The names of the pending work that the provisional texts come from. @type {Set<string>} */
export const held = new Set();
/** The stored texts that it was worked out from; null if they could not be read. */
let bases = /** @type {Texts | null} */ (new Map());
/** @type {Promise<unknown>} */
let earlier = Promise.resolve();

/**
 * What is held is written along with it. So `commit({})` tries that again.
 * @param {Change} change
 * @returns {Promise<Logged | null>} null, with nothing saved, if another tab has got in first
 */
export function commit(change) {
  const done = earlier.then(() => save(change));
  earlier = done.catch(() => {});
  return done;
}

/** @param {Texts} stored @returns {string[]} the latest taps that are in the database */
export const appliedIn = (stored) => stored.get(APPLIED)?.split(" ") ?? [];

/** @param {Texts} stored @param {string[]} names of the work that is being written */
function withApplied(stored, names) {
  const taps = [...appliedIn(stored), ...names.map(pending.tapOf)];
  if (taps.length < 2 * TAPS_REMEMBERED) return taps.join(" ");
  const waiting = new Set(pending.all().map(({ name }) => pending.tapOf(name)));
  const firstKept = taps.length - TAPS_REMEMBERED;
  return taps.filter((tap, index) => index >= firstKept || waiting.has(tap)).join(" ");
}

/** Whether the provisional texts may no longer follow from these. @param {Texts} stored */
function isOvertaken(stored) {
  if (!bases) return true;
  const applied = appliedIn(stored);
  const isChanged = [...bases].some(([name, text]) => stored.get(name) !== text);
  return isChanged || [...held].some((name) => applied.includes(pending.tapOf(name)));
}

/** @param {Texts} stored @returns {import("./rolls.js").Lookup} */
const seenOver = (stored) => (name) => (provisional.has(name) ? provisional : stored).get(name);

/** @param {Change} change @param {Texts} stored */
function decide({ writes = new Map(), expected = new Map(), thrown, name, isKept }, stored) {
  const seen = seenOver(stored);
  if ([...expected].some(([own, text]) => (seen(own) ?? null) !== text)) return null;
  if (isKept && name && appliedIn(stored).includes(pending.tapOf(name))) return null;
  const changes = new Map([...writes].filter(([own]) => documents.isInDatabase(own)));
  const logged = thrown ? numbered(thrown, Number(seen(LAST_NUMBER)) || 0, seen) : [];
  for (const [own, entry] of logged) {
    changes.set(own, JSON.stringify(entry)).set(LAST_NUMBER, String(entry.number));
  }
  return { changes, logged };
}

/** @param {Change} change @param {Texts} changes @param {Texts} stored @returns {Texts} */
function withWhatIsHeld({ name, isKept }, changes, stored) {
  const texts = new Map([...provisional, ...changes]);
  const names = isKept && name ? [...held, name] : [...held];
  return names.length ? texts.set(APPLIED, withApplied(stored, names)) : texts;
}

/**
 * @typedef {object} Attempt
 * @property {Texts} stored
 * @property {ReturnType<typeof decide>} decided
 * @property {Texts | null} written null if the write has failed
 * @property {boolean} [overtaken]
 */

/**
 * @param {Change} change
 * @param {string[]} names to read first
 * @returns {Promise<Attempt>} it rejects if the database could not be read
 */
async function tryToStore(change, names) {
  /** @type {Attempt} */
  const attempt = { stored: new Map(), decided: null, written: null };
  for (const [failures, share] of SHARES_OF_ROLLS_KEPT.entries()) {
    const read = share < 1 ? [...names, documents.ROLLS] : names;
    const outcome = await database.update(read, (stored) => {
      const overtaken = isOvertaken(stored);
      const decided = overtaken ? null : decide(change, stored);
      const rolls = decided && share < 1 ? namesByAge(stored) : [];
      /** @type {Texts} */
      const written = new Map([
        ...rolls.slice(rolls.length * share).map((name) => /** @type {const} */ ([name, null])),
        ...(decided ? withWhatIsHeld(change, decided.changes, stored) : []),
      ]);
      if (failures) written.set(database.CACHE, null);
      return Object.assign(attempt, { stored, decided, overtaken, written }).written;
    });
    if (outcome === "failed") break;
    if (outcome === "full") continue;
    if (share < 1) mention("log_shortened");
    return attempt;
  }
  return { ...attempt, written: null };
}

/** @param {Change} change @param {Texts} stored @returns {string | undefined} */
function campaignOf({ campaign, request, thrown }, stored) {
  const game = thrown?.game ?? request?.game;
  const isKnown = settings.games.includes(game) && stored.has(pointerOf(game));
  return campaign ?? (isKnown ? openKey(game, seenOver(stored)) : undefined);
}

/** @param {Change} change @param {Logged} logged @param {Texts} stored */
function hold(change, logged, stored) {
  const { writes = new Map(), expected = [], thrown, request, name = pending.newName() } = change;
  const campaign = campaignOf(change, stored);
  /** @type {pending.Change} */
  const again = { campaign, answered: true };
  if (thrown && !writes.size) {
    const rolls = thrown.rolls.map(({ record }) => ({ record }));
    again.thrown = { ...thrown, rolls, campaign, time: logged[0][1].time };
  } else if (request) again.request = request;
  else Object.assign(again, { writes: [...writes], expected: [...expected] });
  pending.hold(name, again, !!change.isKept);
  held.add(name);
}

/** @param {(name: string) => void} what becomes of each piece of work that was held */
function letGo(what) {
  for (const name of held) what(name);
  held.clear();
  provisional.clear();
  bases = new Map();
}

/** @param {Change} change @returns {Promise<Logged | null>} */
async function save(change) {
  const { writes = new Map(), expected = new Map(), thrown, writer } = change;
  if (writes.size) local.write(local.FIRST_PAINT, null);
  const own = [...expected.keys(), ...(thrown ? [LAST_NUMBER, pointerOf(thrown.game)] : [])];
  const names = [
    ...own,
    ...(bases?.keys() ?? []),
    ...(change.isKept || held.size ? [APPLIED] : []),
  ];
  const attempt = await tryToStore(change, names).catch(() => null);
  if (attempt?.overtaken) {
    letGo(pending.release); // for replay.js
    documents.forget(null);
    return expected.size || change.isKept ? null : save(change);
  }
  const stored = attempt?.stored ?? documents.recollect(names);
  const decided = attempt ? attempt.decided : decide(change, stored);
  if (attempt) documents.noteSeen(stored);
  if (!decided) {
    documents.forget(new Map([...expected, [APPLIED, null]]));
    return null;
  }
  if (attempt?.written) {
    letGo(pending.finish);
    documents.noteWritten(attempt.written);
  } else if (decided.changes.size) {
    if (!attempt) bases = null;
    for (const name of own) bases?.set(name, stored.get(name) ?? null);
    hold(change, decided.logged, stored);
    for (const [name, text] of decided.changes) provisional.set(name, text);
  }
  for (const [name, text] of writes) {
    if (local.holds(name)) local.write(name, text);
    else if (name.startsWith(pending.DRAFTS)) pending.dropDraft(name);
  }
  const changes = new Map([...(attempt?.written ?? []), ...writes, ...decided.changes]);
  if (changes.size) documents.announce(changes, writer);
  return decided.logged;
}
