// Where rolls are stored, and how they get their numbers.
import { settings } from "../page/dom.js";
import { ROLLS } from "./documents.js";

/** @typedef {{number: number, time: number, tap: string, undone: boolean, record: object}} Entry */
/** @typedef {{record: object, html: string}} Roll */
/**
 * @typedef {object} Throw the rolls of one tap
 * @property {{record: object}[]} rolls
 * @property {string} tap
 * @property {string} game
 * @property {number} [time] if not now
 * @property {string} [campaign] if not the open one
 */
/** @typedef {(name: string) => string | null | undefined} Lookup */

export const SHOWN = "shown/";
export const LAST_NUMBER = "last-roll";

/** The document that holds the key of a game's open campaign. @param {string} game */
export const pointerOf = (game) => `open/${game}`;

/** @param {string} game @param {Lookup} stored */
export const openKey = (game, stored) => stored(pointerOf(game)) ?? `${game}/${settings.firstKey}`;

/** @param {string} game empty for a page of no game @param {Lookup} stored */
export const folderOf = (game, stored) =>
  `${ROLLS}${settings.games.includes(game) ? openKey(game, stored) : settings.looseKey}/`;

/**
 * @param {Throw} thrown
 * @param {number} last the latest roll's number
 * @param {Lookup} stored
 * @returns {[string, Entry][]} by their documents' names
 */
export function numbered({ rolls, tap, game, time = Date.now(), campaign }, last, stored) {
  const folder = campaign ? `${ROLLS}${campaign}/` : folderOf(game, stored);
  return rolls.map(({ record }, index) => [
    `${folder}${tap}/${index}`,
    { number: last + index + 1, time, tap, undone: false, record },
  ]);
}

/** A damaged roll counts as the oldest. @param {string | null} text */
export function orderOf(text) {
  try {
    const { time, number } = JSON.parse(text ?? "");
    return { time: new Date(time).getTime() || 0, number: Number(number) || 0 };
  } catch {
    return { time: 0, number: 0 };
  }
}

/** @param {{time: number, number: number}} a @param {{time: number, number: number}} b */
export const newestFirst = (a, b) => b.time - a.time || b.number - a.number;

/** @param {Map<string, string | null>} texts @returns {string[]} its rolls' names, newest first */
export const namesByAge = (texts) =>
  [...texts]
    .filter(([name, text]) => name.startsWith(ROLLS) && text !== null)
    .map(([name, text]) => ({ name, ...orderOf(text) }))
    .sort(newestFirst)
    .map(({ name }) => name);
