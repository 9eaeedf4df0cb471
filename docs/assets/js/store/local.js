// The documents that must be read or written at once, in localStorage: settings, remembered values,
// pending work, and what version 1 stored. If that is denied, they go with the page.
import { namespace } from "../site.js";

export const VALUES = "values/";
export const PENDING = "pending/";
export const FIRST_PAINT = "first-paint"; // see docs/theme/book/first-paint.html
export const OLD = "v1/";
const OLD_NAMES = ["ddj", "3d6", "log", "values"];
const prefix = `${namespace}:`;
/** @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} name */
export const holds = (name) => [VALUES, OLD].some((own) => name.startsWith(own));

/** @param {string} name of one that was written */
export const goesWithThePage = (name) => unsaved.has(name);

/** @param {string} name */
const keyOf = (name) => prefix + (name.startsWith(OLD) ? name.slice(OLD.length) : name);

/** @param {string | null} key of localStorage @returns {string} empty if it is not ours */
export function nameOf(key) {
  const name = key?.startsWith(prefix) ? key.slice(prefix.length) : "";
  return OLD_NAMES.includes(name) ? OLD + name : name;
}

export function isDenied() {
  try {
    return !localStorage;
  } catch {
    return true;
  }
}

/** @param {string} name */
export function read(name) {
  try {
    return unsaved.get(name) ?? localStorage.getItem(keyOf(name));
  } catch {
    return null;
  }
}

/** @param {string} folder @returns {[string, string][]} its documents' names and texts */
export function readFolder(folder) {
  const names = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) names.add(nameOf(key));
  } catch {
    // Storage is denied.
  }
  return [...names].filter((name) => name.startsWith(folder)).map((n) => [n, read(n) ?? ""]);
}

/** @param {string} name @param {string | null} text */
export function write(name, text) {
  if (text !== null && name.startsWith(PENDING)) write(FIRST_PAINT, null);
  unsaved.delete(name);
  try {
    if (text === null) localStorage.removeItem(keyOf(name));
    else localStorage.setItem(keyOf(name), text);
  } catch {
    if (text !== null) unsaved.set(name, text);
  }
}
