// Named texts in IndexedDB, whose transactions let two tabs write without losing anything.
// After a pause Safari may fail a request, drop the connection, or never answer `open()`.
import { namespace } from "../site.js";
import { Watchdog } from "../watchdog.js";
import * as local from "./local.js";

/** @typedef {Map<string, string | null>} Texts by name; null for one that is not there */

export const CACHE = "cache/"; // what can be made again
const STORE = "documents";
const OPEN_PATIENCE = 3000;

/**
 * While it is not working, requests fail at once, so that no tap waits for it.
 * @type {"working" | "failing" | "denied"}
 */
export let state = "working";
/** @type {Set<(news: typeof state | "erased") => void>} */
export const watchers = new Set();

/** @type {Promise<IDBDatabase> | null} */
let connection = null;
/** @type {Promise<IDBDatabase> | null} from docs/theme/book/database.html, or one that came late */
let spare = /** @type {any} */ (window).rulebookConnection;
/** Of the database that this page last had open. */
let identity = "";
/** @type {Parameters<typeof whenErased>[0]} */
let refill = () => new Map();

/** @param {(stored: Texts) => Texts} decide what to write into a database that has replaced ours */
export function whenErased(decide) {
  refill = decide;
}

/** @param {unknown} error @param {string} name */
const isA = (error, name) => /** @type {Error | null} */ (error)?.name === name;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const answered = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function open() {
  const request = indexedDB.open(namespace, 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore(STORE);
    // An empty store whose name tells this database from one that replaces it, with no read.
    request.result.createObjectStore(`created ${Date.now()}`);
  };
  const database = await answered(request);
  database.onversionchange = () => database.close();
  return database;
}

/** @returns {Promise<IDBDatabase>} */
function openInTime() {
  const opening = spare?.catch(open) ?? open();
  spare = null;
  return new Promise((resolve, reject) => {
    const watchdog = new Watchdog(() => {
      opening.then(() => (spare = opening), reject);
      reject(new DOMException("", "TimeoutError"));
    });
    watchdog.expectNews(OPEN_PATIENCE);
    opening.then(resolve, reject).finally(() => watchdog.stop());
  });
}

/** @param {IDBDatabase} database */
async function refillIfReplaced(database) {
  const found = [...database.objectStoreNames].join();
  if (identity && found !== identity) {
    const store = begin(database, "readwrite");
    await writeTo(store, refill(await readFrom(store, [""])));
    for (const watcher of watchers) watcher("erased");
  }
  identity = found;
}

async function connect() {
  const database = await openInTime();
  await refillIfReplaced(database);
  database.onversionchange = database.onclose = () => {
    database.close();
    reconnect(); // now, while this page still has what is being erased
  };
  return database;
}

/** @param {typeof state} next */
function become(next) {
  if (state === next) return;
  state = next;
  for (const watcher of watchers) watcher(next);
}

function disconnect() {
  connection?.then((database) => database.close()).catch(() => {});
  connection = null;
}

/** @template T @param {(database: IDBDatabase) => Promise<T>} work @returns {Promise<T>} */
async function attempt(work, triesLeft = 2) {
  connection ??= connect();
  const used = connection;
  try {
    return await work(await used);
  } catch (error) {
    if (connection === used) disconnect();
    if (triesLeft && !isA(error, "TimeoutError")) return attempt(work, triesLeft - 1);
    // Chrome says "unknown error" when the reader has blocked storage, but not of localStorage.
    become(isA(error, "SecurityError") || local.isDenied() ? "denied" : "failing");
    throw error;
  }
}

/** @template T @param {(database: IDBDatabase) => Promise<T>} work */
const withDatabase = (work) =>
  state === "working" ? attempt(work) : Promise.reject(new Error(`The database is ${state}`));

/** The only way back from failing. */
export function reconnect() {
  disconnect();
  return attempt((own) => answered(begin(own, "readonly").get(CACHE))).then(
    () => become("working"),
    () => {},
  );
}

/** @param {IDBDatabase} database @param {IDBTransactionMode} mode */
const begin = (database, mode) =>
  database.transaction(STORE, mode, { durability: "relaxed" }).objectStore(STORE);

/** @param {string} name @returns {boolean} true also of "", the folder that holds everything */
export const isFolder = (name) => !name || name.endsWith("/");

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
    if (!isFolder(name)) return texts.set(name, (await answered(store.get(name))) ?? null);
    const range = rangeOf(name);
    const requests = [answered(store.getAllKeys(range)), answered(store.getAll(range))];
    const [keys, found] = await Promise.all(requests);
    for (const [index, key] of keys.entries()) texts.set(key, found[index]);
  };
  await Promise.all([...names].map(readOne));
  return texts;
}

/** @param {IDBObjectStore} store @param {Texts} texts */
const writeTo = (store, texts) =>
  new Promise((resolve, reject) => {
    const { transaction } = store;
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
    try {
      for (const [name, text] of texts) {
        if (text === null) store.delete(isFolder(name) ? rangeOf(name) : name);
        else store.put(text, name);
      }
      transaction.commit();
    } catch (error) {
      reject(error);
      transaction.abort();
    }
  });

/** @param {string[]} names */
export const read = (names) => withDatabase((own) => readFrom(begin(own, "readonly"), names));

/** @param {string} folder */
export const namesIn = (folder) =>
  withDatabase(async (own) =>
    (await answered(begin(own, "readonly").getAllKeys(rangeOf(folder)))).map(String),
  );

/**
 * Read, decide and write, with no other tab in between. All of it is stored, or none.
 * @param {string[]} names
 * @param {(stored: Texts) => Texts} decide what to write; it is asked again at each try
 * @returns {Promise<"written" | "full" | "failed">} it rejects only if it could not even read
 */
export async function update(names, decide) {
  let isFirstTry = true;
  return withDatabase(async (own) => {
    const store = begin(own, "readwrite");
    const texts = decide(await readFrom(store, names));
    try {
      await writeTo(store, texts);
      return "written";
    } catch (error) {
      if (isA(error, "QuotaExceededError")) return "full";
      if (!isFirstTry) return "failed";
      isFirstTry = false;
      throw error; // to try again on a new connection
    }
  });
}
