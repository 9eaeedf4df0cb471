// Named documents in localStorage. What can't be saved lives on in memory, with a notice.
import { notify, withdraw } from "../page/notices.js";
import { namespace } from "../site.js";

const prefix = `${namespace}:`;
/** @type {Map<string, string>} */
const unsaved = new Map();
/** @type {Set<(name: string, writer: unknown) => void>} */
export const watchers = new Set();

/** @param {string} name */
export function read(name) {
  try {
    return unsaved.get(name) ?? localStorage.getItem(prefix + name);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string | null} text
 * @param {unknown} [writer] lets a watcher pass over its own change
 */
export function write(name, text, writer) {
  try {
    if (text === null) localStorage.removeItem(prefix + name);
    else localStorage.setItem(prefix + name, text);
    unsaved.delete(name);
    if (!unsaved.size) withdraw("unsaved");
  } catch {
    if (text !== null) unsaved.set(name, text);
    notify("unsaved");
  }
  announce(name, writer);
}

/** @param {string} name @param {unknown} [writer] */
function announce(name, writer) {
  for (const watcher of [...watchers]) watcher(name, writer);
}

/**
 * Lets two tabs take turns. A suspended tab must not stop the other, hence the time limit.
 * @param {() => Promise<void>} work
 */
export async function exclusively(work) {
  let started = false;
  const run = () => {
    started = true;
    return work();
  };
  try {
    await navigator.locks.request(namespace, { signal: AbortSignal.timeout(1000) }, run);
  } catch (error) {
    if (started) throw error;
    await work(); // no locks on plain HTTP or with storage denied
  }
}

/** A change that may have touched any document. */
export const ANY = "*";

addEventListener("storage", ({ key }) => {
  if (key === null) announce(ANY);
  else if (key.startsWith(prefix)) announce(key.slice(prefix.length));
});
// A page restored from the back-forward cache has missed those events.
addEventListener("pageshow", ({ persisted }) => persisted && announce(ANY));
