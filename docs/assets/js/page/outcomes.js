// Rolls that don't wait for Python: the build wrote out every equally likely outcome.

import { assets } from "../site.js";
import { language } from "./dom.js";

/** @type {Record<string, Promise<any>>} */
const fetched = {};

/** Without its tables, a roll waits for Python. @param {string} name of a file among the assets */
export function fetchTables(name) {
  fetched[name] ??= fetch(new URL(name, assets))
    .then((response) => response.json())
    .catch(() => ({}));
  return fetched[name];
}

/** @type {Promise<Record<string, import("../store/rolls.js").Roll[] | null>>} */
export const tables = fetchTables(`outcomes.${language}.json`);

/**
 * @template T
 * @param {T[]} outcomes
 */
export function pick(outcomes) {
  // Draws past the last whole multiple would favour the first outcomes.
  const limit = 2 ** 32 - (2 ** 32 % outcomes.length);
  for (;;) {
    const [draw] = crypto.getRandomValues(new Uint32Array(1));
    if (draw < limit) return outcomes[draw % outcomes.length];
  }
}
