// Rolls that don't wait for Python: the build wrote out every equally likely outcome.

import { assets } from "../site.js";
import { language } from "./dom.js";

/** @type {Promise<Record<string, import("../store/rolls.js").Roll[] | null>>} */
export const tables = fetch(new URL(`outcomes.${language}.json`, assets))
  .then((response) => response.json())
  .catch(() => ({}));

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
