// Where rolls are stored, and how they get their numbers.
import { settings } from "../page/dom.js";
import { ROLLS } from "./documents.js";

/** @typedef {{number: number, time: number, tap: string, undone: boolean, record: object}} Entry */
/** @typedef {{record: object, html: string, line: string}} Roll */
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

/**
 * @typedef {object} Age
 * @property {number} time by the clock of the device that rolled it
 * @property {number} number
 * @property {boolean} imported
 * @property {number} arrival this browser's last number once it had the roll
 */

/** A damaged roll counts as the oldest. @param {string | null} text @returns {Age} */
export function ageOf(text) {
  try {
    const entry = JSON.parse(text ?? "");
    const [time, number] = [new Date(entry.time).getTime() || 0, Number(entry.number) || 0];
    const imported = !!entry.came_with;
    const arrival = imported ? Number(entry.came_after ?? Number.MAX_VALUE) : number;
    return { time, number, imported, arrival };
  } catch {
    return { time: 0, number: 0, imported: false, arrival: 0 };
  }
}

/**
 * By time, except that a roll made here is newer than all that were here already: a clock can be
 * set back.
 * @template {Age} T @param {T[]} rolls @returns {T[]}
 */
export function newestFirst(rolls) {
  let latest = Infinity;
  return [...rolls]
    .sort(
      (a, b) =>
        b.arrival - a.arrival ||
        Number(b.imported) - Number(a.imported) ||
        b.time - a.time ||
        b.number - a.number,
    )
    .map((roll) => {
      const time = Math.min(roll.time, latest);
      if (!roll.imported) latest = time;
      return { roll, time };
    })
    .sort((a, b) => b.time - a.time)
    .map(({ roll }) => roll);
}

/** @param {Map<string, string | null>} texts @returns {string[]} its rolls' names, newest first */
export function namesByAge(texts) {
  const rolls = [...texts].filter(([name, text]) => name.startsWith(ROLLS) && text !== null);
  return newestFirst(rolls.map(([name, text]) => ({ name, ...ageOf(text) }))).map((r) => r.name);
}
