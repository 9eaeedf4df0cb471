// Small choices about the book itself, which are read before anything is drawn.
import { namespace } from "../site.js";

/** @param {string} name */
export function readSetting(name) {
  try {
    return localStorage.getItem(`${namespace}:${name}`);
  } catch {
    return null;
  }
}

/** @param {string} name @param {string | null} text null forgets it */
export function writeSetting(name, text) {
  try {
    if (text === null) localStorage.removeItem(`${namespace}:${name}`);
    else localStorage.setItem(`${namespace}:${name}`, text);
  } catch {
    // With storage denied or full, a choice lasts as long as the page.
  }
}
