// Saving. A change is stored only over the very texts that it was worked out from.
import { mention } from "../page/notices.js";
import * as database from "./database.js";
import { announce, forget, noteWritten, ROLLS, unsaved } from "./documents.js";
import * as local from "./local.js";
import { LAST_NUMBER, namesByAge, numbered, pointerOf } from "./rolls.js";

/** @typedef {database.Texts} Texts */
/** @typedef {[string, import("./rolls.js").Entry][]} Logged */
/**
 * @typedef {object} Change
 * @property {Texts} [writes]
 * @property {Texts} [expected]
 * @property {import("./rolls.js").Throw} [thrown]
 * @property {unknown} [writer]
 */

/** When storage is full, the cache makes room; then the older half of the rolls; then all. */
const SHARES_OF_ROLLS_KEPT = [1, 1, 0.5, 0];
/** @type {Promise<unknown>} */
let earlier = Promise.resolve();

/**
 * @param {Change} change
 * @returns {Promise<Logged | null>} null, with nothing saved, if another tab has got in first
 */
export function commit(change) {
  const done = earlier.then(() => save(change));
  earlier = done.catch(() => {});
  return done;
}

/** @param {Change} change @param {Texts} stored */
function decide({ writes = new Map(), expected = new Map(), thrown }, stored) {
  /** @param {string} name */
  const seen = (name) => (unsaved.has(name) ? unsaved.get(name)?.text : stored.get(name)) ?? null;
  const overtaken = [...expected].some(([name, text]) => !local.holds(name) && seen(name) !== text);
  if (overtaken) return null;
  const changes = new Map([...writes].filter(([name]) => !local.holds(name)));
  const last = Math.max(Number(seen(LAST_NUMBER)) || 0, Number(stored.get(LAST_NUMBER)) || 0);
  const logged = thrown ? numbered(thrown, last, seen) : [];
  for (const [name, entry] of logged) {
    changes.set(name, JSON.stringify(entry)).set(LAST_NUMBER, String(entry.number));
  }
  return { changes, logged };
}

/**
 * What failed to save earlier goes too, unless another tab has since saved its own version: then
 * unsaved.js has the two merged.
 * @param {Texts} changes @param {Texts} stored
 */
function storable(changes, stored) {
  const texts = new Map(changes);
  for (const [name, { text, base }] of unsaved) {
    if (name !== LAST_NUMBER && base !== (stored.get(name) ?? null)) texts.delete(name);
    else if (!texts.has(name)) texts.set(name, text);
  }
  return texts;
}

/** @param {Change} change @param {string[]} names to read first */
async function tryToStore(change, names) {
  /** @type {{stored: Texts, written: Texts, decided?: ReturnType<typeof decide>}} */
  const attempt = { stored: new Map(), written: new Map() };
  for (const [failures, share] of SHARES_OF_ROLLS_KEPT.entries()) {
    try {
      await database.update(share < 1 ? [...names, ROLLS] : names, (stored) => {
        const decided = decide(change, stored);
        const rolls = decided && share < 1 ? namesByAge(stored) : [];
        /** @type {Texts} */
        const written = new Map(rolls.slice(rolls.length * share).map((name) => [name, null]));
        if (failures) written.set(database.CACHE, null);
        for (const [name, text] of decided ? storable(decided.changes, stored) : []) {
          written.set(name, text);
        }
        return Object.assign(attempt, { stored, decided, written }).written;
      });
      if (share < 1) mention("log_shortened");
      return attempt;
    } catch (error) {
      if (/** @type {Error | null} */ (error)?.name !== "QuotaExceededError") break;
    }
  }
  return { stored: attempt.stored, written: new Map(), decided: attempt.decided };
}

/** @param {Change} change */
async function save(change) {
  const { writes = new Map(), expected = new Map(), thrown, writer } = change;
  if (writes.size) local.write(local.FIRST_PAINT, null);
  const counting = thrown ? [LAST_NUMBER, pointerOf(thrown.game)] : [];
  const names = [...expected.keys(), ...unsaved.keys(), ...counting];
  const { stored, written, ...attempt } = await tryToStore(change, names);
  // With no database to ask, what the change was made from is all that is known.
  const decided = attempt.decided === undefined ? decide(change, expected) : attempt.decided;
  if (!decided) {
    forget(expected);
    return null;
  }
  for (const name of written.keys()) unsaved.delete(name);
  for (const [name, text] of decided.changes) {
    if (written.has(name)) continue;
    const base = unsaved.has(name)
      ? unsaved.get(name)?.base
      : (stored.get(name) ?? expected.get(name));
    unsaved.set(name, { text, base: base ?? null });
  }
  for (const [name, text] of writes) if (local.holds(name)) local.write(name, text);
  noteWritten(written);
  announce(new Map([...written, ...writes, ...decided.changes]), writer);
  return decided.logged;
}
