// What was last typed into each field.

import { settings } from "../page/dom.js";
import { StoredList } from "./lists.js";

/** @type {StoredList<{key: string, text: string}>} */
const list = new StoredList(
  "values",
  "values",
  (value) => typeof value.key === "string" && typeof value.text === "string",
);

/** @param {string | undefined} key */
export const recall = (key) => list.items.find((value) => value.key === key)?.text;

/**
 * One tool's values by field name, including fields that it is not showing yet.
 * @param {string | undefined} scope
 */
export function recallAll(scope) {
  const own = list.items.filter(({ key }) => key.startsWith(`${scope}/`));
  return Object.fromEntries(own.map(({ key, text }) => [key.slice(`${scope}/`.length), text]));
}

/** @param {string | undefined} key @param {string} text */
export function remember(key, text) {
  if (!key || text.length > settings.longestValue || recall(key) === text) return;
  const others = list.items.filter((value) => value.key !== key);
  list.save([...others, { key, text }].slice(-settings.mostValues));
}
