// What was last typed into each field. It is only a convenience.
import { settings } from "../page/dom.js";
import * as local from "./local.js";

const { VALUES } = local;

/** @param {string | undefined} key */
export const recall = (key) => (key ? local.read(VALUES + key) : null);

/**
 * One tool's values by field name, including fields that it is not showing yet.
 * @param {string | undefined} scope
 */
export function recallAll(scope) {
  const folder = `${VALUES}${scope}/`;
  const own = local.readFolder(folder).map(([name, text]) => [name.slice(folder.length), text]);
  return Object.fromEntries(own);
}

/** @param {string | undefined} key @param {string} text */
export function remember(key, text) {
  if (key && text.length <= settings.longestValue) local.write(VALUES + key, text);
}
