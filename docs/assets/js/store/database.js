// Named texts in IndexedDB, whose transactions let two tabs write without losing anything.
import { namespace } from "../site.js";

/** @typedef {Map<string, string | null>} Texts by name; null for one that is not there */

export const CACHE = "cache/"; // what can be made again
const STORE = "documents";
/** @type {Promise<IDBDatabase> | null} docs/theme/book/database.html may have one ready */
let connection = /** @type {any} */ (window).rulebookConnection;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const answered = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function connect() {
  const request = indexedDB.open(namespace, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  const database = await answered(request);
  database.onversionchange = () => database.close();
  return database;
}

/** @param {IDBTransactionMode} mode */
async function begin(mode) {
  const attempt = async () => {
    connection ??= connect();
    return (await connection).transaction(STORE, mode, { durability: "relaxed" });
  };
  // Safari drops the connection of a tab that was in the background.
  return attempt().catch(() => {
    connection = null;
    return attempt();
  });
}

/** @param {string} folder */
const rangeOf = (folder) => IDBKeyRange.bound(folder, `${folder}\uffff`);

/**
 * @param {IDBObjectStore} store
 * @param {Iterable<string>} names a name ending in / brings the whole folder
 */
async function readFrom(store, names) {
  /** @type {Texts} */
  const texts = new Map();
  /** @param {string} name */
  const readOne = async (name) => {
    if (!name.endsWith("/")) return texts.set(name, (await answered(store.get(name))) ?? null);
    const range = rangeOf(name);
    const requests = [answered(store.getAllKeys(range)), answered(store.getAll(range))];
    const [keys, found] = await Promise.all(requests);
    for (const [index, key] of keys.entries()) texts.set(key, found[index]);
  };
  await Promise.all([...names].map(readOne));
  return texts;
}

/** @param {Iterable<string>} names */
export const read = async (names) => readFrom((await begin("readonly")).objectStore(STORE), names);

/** @param {string} folder */
export async function namesIn(folder) {
  const store = (await begin("readonly")).objectStore(STORE);
  return (await answered(store.getAllKeys(rangeOf(folder)))).map(String);
}

/**
 * Read, decide and write, with no other tab in between. All of it is stored, or none.
 * @param {Iterable<string>} names
 * @param {(stored: Texts) => Texts} decide what to write
 */
export async function update(names, decide) {
  const transaction = await begin("readwrite");
  const store = transaction.objectStore(STORE);
  const stored = await readFrom(store, names);
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
    try {
      for (const [name, text] of decide(stored)) {
        if (text === null) store.delete(name.endsWith("/") ? rangeOf(name) : name);
        else store.put(text, name);
      }
      transaction.commit();
    } catch (error) {
      reject(error);
      transaction.abort();
    }
  });
}
