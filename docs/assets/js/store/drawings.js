// A cache of tools as the engine would draw them now, with tables of their rolls' outcomes, for a
// page that opens before Python has started. Losing it costs only time.
import { edition } from "../site.js";
import * as database from "./database.js";
import * as documents from "./documents.js";
import * as local from "./local.js";
import { DRAFTS } from "./pending.js";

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

export const DRAWN = `${database.CACHE}drawn/`;
export const OUTCOMES = `${database.CACHE}outcomes/`;

/** @param {Subject} subject */
export const nameOf = ({ game, scope }) =>
  `${DRAWN}${document.documentElement.lang}/${game}/${scope}`;
/** @param {string} key */
export const tableName = (key) => `${OUTCOMES}${edition}/${key}`;
/** @param {string} name */
const load = async (name) => JSON.parse((await database.read([name])).get(name) ?? "null");

/**
 * A drawing also depends on these. Typing or a tap that waits there makes it out of date.
 * @param {Subject} subject
 */
export const alsoRead = ({ scope }) => [`${local.VALUES}${scope}/`, DRAFTS, local.PENDING];

/** @param {string[]} reads @param {database.Texts} texts */
export function sourceOf(reads, texts) {
  const used = [...texts].filter(([name, text]) => text !== null && documents.covers(reads, name));
  return JSON.stringify([edition, used.sort()]);
}

/** @param {Drawing} drawing @returns {database.Texts} the database's part of what it was drawn from */
export function textsOf({ from }) {
  /** @type {[string, string][]} */
  const texts = JSON.parse(from)[1];
  return new Map(texts.filter(([name]) => documents.isInDatabase(name)));
}

/** @param {Subject} subject @returns {Promise<Drawing | null>} null unless it is up to date */
export async function recall(subject) {
  /** @type {Drawing | null} */
  const drawing = await load(nameOf(subject)).catch(() => null);
  if (!drawing?.reads) return null;
  const { reads, from } = drawing;
  return sourceOf(reads, await documents.read(reads)) === from ? drawing : null;
}

/** @param {string} key @returns {Promise<Outcome[] | null>} */
export const outcomesOf = (key) => load(tableName(key)).catch(() => null);
