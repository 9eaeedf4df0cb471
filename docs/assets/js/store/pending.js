// All that the reader has done and the database does not yet hold, in localStorage. A piece of
// work has a change, kept until its write has succeeded, or a draft, which a field shows, or both.
import * as local from "./local.js";

/**
 * @typedef {object} Change one of `request`, `thrown` and `writes`
 * @property {any} [request] for the engine; once answered, with the time and the dice that it got
 * @property {import("./rolls.js").Throw} [thrown] rolls that changed nothing else
 * @property {[string, string | null][]} [writes] the page's own, valid only over `expected`
 * @property {[string, string | null][]} [expected]
 * @property {string} [campaign] the key of the one that it was made in
 * @property {boolean} [answered] the reader has seen its result, and the write has failed
 */
/**
 * @typedef {object} Draft
 * @property {string} field `drafts/GAME/KEY/FIELD`, the document as which the engine gets it
 * @property {string} text
 * @property {string} [base] what the field held before, which `+5` adds to
 * @property {string} [visit]
 * @property {boolean} [accepted] by the engine; undefined until it has answered
 */
/** @typedef {{name: string, change?: Change, draft?: Draft}} Work */

export const DRAFTS = "drafts/";
const { PENDING } = local;

/** @type {Map<string, Work>} by their texts, as an evening's worth may be waiting */
let parsed = new Map();
/** What this page is seeing to already. @type {Set<string>} */
const inHand = new Set();
let latest = 0;

/** A name for one tap. `crypto.randomUUID` would need HTTPS. */
export const newTap = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("");

/** @param {number | string} time @param {string} tap */
const nameAt = (time, tap) => `${PENDING}${String(time).padStart(15, "0")}/${tap}`;

/** Names sort in the order of making, even if the clock is set back. */
export function newName(tap = newTap()) {
  latest = Math.max(latest + 1, Date.now());
  return nameAt(latest, tap);
}

/** @param {string} name */
export const tapOf = (name) => name.slice(name.lastIndexOf("/") + 1);

/** @param {string} name */
export const has = (name) => local.read(name) !== null;

/** @returns {Work[]} oldest first */
export function all() {
  const before = parsed;
  parsed = new Map();
  for (const [name, text] of local.readFolder(PENDING).sort(([a], [b]) => (a < b ? -1 : 1))) {
    try {
      const work = before.get(text) ?? JSON.parse(text);
      if (work.name === name) parsed.set(text, work);
    } catch {
      local.write(name, null); // damaged
    }
  }
  return [...parsed.values()];
}

/** @param {Work} work which goes if nothing is left of it */
function write(work) {
  const isLeft = work.change || (work.draft?.accepted !== true && work.draft);
  local.write(work.name, isLeft ? JSON.stringify(work) : null);
}

/** @param {string} name @param {(work: Work) => Partial<Work>} parts that change, if it is kept */
function amend(name, parts) {
  const work = JSON.parse(local.read(name) ?? "null");
  if (work) write({ ...work, ...parts(work) });
}

/** @param {string} field */
export function dropDraft(field) {
  for (const work of all()) if (work.draft?.field === field) write({ ...work, draft: undefined });
}

/** @param {Work} work */
export function keep(work) {
  const { draft } = work;
  const previous = draft?.visit && all().at(-1);
  // A keystroke stands for the whole visit to its field.
  if (previous && previous.draft?.visit === draft.visit) local.write(previous.name, null);
  if (draft) dropDraft(draft.field);
  if (work.change) inHand.add(work.name);
  write(work);
}

/** Words that wait for their field's button. @param {string} field @param {string} text */
export const keepUnsent = (field, text) =>
  text ? keep({ name: newName(), draft: { field, text } }) : dropDraft(field);

/** Its write has failed. @param {string} name @param {Change} change @param {boolean} wasKept */
export function hold(name, change, wasKept) {
  inHand.add(name);
  if (wasKept) amend(name, () => ({ change }));
  else write({ name, change });
}

/** It is to be done again, over what is stored now. @param {string} name */
export const release = (name) => inHand.delete(name);

/** @param {string} name @param {boolean} accepted whether the engine has taken its typing */
export const judge = (name, accepted) =>
  amend(name, ({ draft }) => ({ draft: draft && { ...draft, accepted } }));

/** Its change is written, or never will be. A refused draft stays. @param {string} name */
export function finish(name) {
  inHand.delete(name);
  amend(name, () => ({ change: undefined }));
}

/** @returns {[string, string][]} what waits, as documents: the drafts, and each change's name */
export const asDocuments = () =>
  all().flatMap(({ name, change, draft }) => {
    /** @type {[string, string][]} */
    const own = change ? [[name, ""]] : [];
    if (!draft || draft.accepted) return own;
    const { field, text, base = "", accepted } = draft;
    return [...own, [field, JSON.stringify({ text, base, refused: accepted === false })]];
  });

/** Earlier editions kept a tap as `taps/TIME/TAP`, and typing as the document of its draft. */
function adoptOlderForms() {
  for (const [old, text] of [...local.readFolder(DRAFTS), ...local.readFolder("taps/")]) {
    try {
      write(old.startsWith(DRAFTS) ? olderDraft(old, text) : olderTap(old, text));
    } catch {
      // Damaged.
    }
    local.write(old, null);
  }
}

/** @param {string} old @param {string} kept @returns {Work} */
function olderTap(old, kept) {
  const request = JSON.parse(kept);
  const [, time, tap] = old.split("/");
  return { name: nameAt(time, tap), change: { request, campaign: request.values.campaign } };
}

/** @param {string} field @param {string} kept @returns {Work} */
function olderDraft(field, kept) {
  const { text, base, visit, tool, action, campaign, refused } = JSON.parse(kept);
  const work = { name: nameAt(0, newTap()), draft: { field, text, base, visit } };
  dropDraft(field);
  if (refused) return { ...work, draft: { ...work.draft, accepted: false } };
  const values = { [action]: text, base, visit, campaign };
  const request = { ask: "tool", tool, game: campaign.split("/")[0], action, values };
  return { ...work, change: { request, campaign } };
}

adoptOlderForms();
const inherited = new Set(all().map(({ name }) => name));
latest = Number([...inherited].at(-1)?.split("/")[1] ?? 0);

/** The oldest change that nobody is seeing to. A tab that is open answers its own taps. */
export const nextDue = () =>
  all().find(
    ({ name, change }) => change && !inHand.has(name) && (change.answered || inherited.has(name)),
  );
