// Keeps a session for each open campaign that is live. Until there is one, nothing more is loaded.
// Of a browser's tabs only one connects: the one that the reader last turned to.
import * as engine from "../engine/lifetime.js";
import { askLater, painted } from "../engine/queue.js";
import { settings } from "../page/dom.js";
import { notify } from "../page/notices.js";
import { assets, namespace } from "../site.js";
import { commit } from "../store/commit.js";
import * as documents from "../store/documents.js";
import { documentJob } from "../store/job.js";
import * as local from "../store/local.js";
import { openKey, pointerOf } from "../store/rolls.js";

/** @typedef {typeof page} Page */

const ROLES = ["live/host/", "live/guest/"];
const NAME = `${namespace}:live`;
const STATES = /** @type {const} */ (["live", "connecting", "cut", "off"]);
const html = document.documentElement;
const otherTabs = new BroadcastChannel(NAME);
/** @type {Map<string, import("./session.js").Session>} by campaign */
const sessions = new Map();
/** @type {string[]} the open campaigns that are live */
let wanted = [];
/** @type {"no" | "asking" | "yes"} */
let holdsLock = "no";
/** @type {AbortController | null} */
let inQueue = null;
let lastTyped = 0;

const page = {
  relays: settings.relays,

  /** Half of a sum such as `+50` must not be taken for the whole. */
  isTyping: () =>
    !!document.activeElement?.matches("input[data-draft]") && Date.now() - lastTyped < 5_000,

  /** @param {string} key @param {() => string} make @returns {Promise<string>} */
  async secret(key, make) {
    const name = `keys/${key}`;
    const found = (await documents.read([name])).get(name);
    if (found) return found;
    const change = { writes: new Map([[name, make()]]), expected: new Map([[name, null]]) };
    await commit({ ...change, writer: page });
    return page.secret(key, make);
  },

  /** @param {string} key */
  stamps: (key) => ({
    stamp: Number(local.read(`stamp/${key}`)),
    stamped: (/** @type {number} */ stamp) => local.write(`stamp/${key}`, String(stamp)),
  }),

  /** @param {string} key @param {[string, number][]} heard */
  noteHeard: (key, heard) => local.write(`heard/${key}`, JSON.stringify(heard)),

  /** @param {string} key @returns {[string, number][]} */
  takeHeard(key) {
    const heard = JSON.parse(local.read(`heard/${key}`) ?? "[]");
    local.write(`heard/${key}`, null);
    return heard;
  },

  /**
   * @param {string} key
   * @param {Set<string>} reads
   * @param {() => Promise<object | null>} gather
   * @param {(reply: any) => void} done
   * @param {() => void} fail
   */
  ask(key, reads, gather, done, fail) {
    const [game] = key.split("/");
    const request = async () => {
      const round = await gather();
      return round && { ask: "live", game, ...round };
    };
    askLater(documentJob({ reads, game, writer: page, request, done, fail }));
    engine.start();
  },

  changed() {
    if (holdsLock !== "yes") return;
    const states = [...sessions.values()].map(({ state }) => state);
    html.dataset.live = STATES.find((state) => states.includes(state)) ?? "off";
    otherTabs.postMessage(html.dataset.live);
  },
};

/** @param {boolean} steal from another tab, rather than wait for it to close */
function takeLock(steal) {
  inQueue?.abort();
  const own = new AbortController();
  inQueue = own;
  holdsLock = "asking";
  const hold = () => {
    holdsLock = "yes";
    keepSessions();
    return new Promise(() => {});
  };
  const lose = () => {
    if (inQueue !== own) return;
    holdsLock = "no";
    keepSessions();
    takeLock(false);
  };
  // Plain HTTP has no locks. Two tabs then both connect, which costs traffic and nothing else.
  if (!navigator.locks) hold();
  else navigator.locks.request(NAME, steal ? { steal } : { signal: own.signal }, hold).catch(lose);
}

async function keepSessions() {
  const needed = holdsLock === "yes" && wanted.length > 0;
  const module = needed && (await import(new URL("js/live/session.js", assets).href).catch(fail));
  const keys = module && holdsLock === "yes" ? wanted : [];
  for (const [key, session] of sessions) {
    if (keys.includes(key) && session.state !== "off") continue;
    sessions.delete(key);
    session.close();
  }
  for (const key of keys) if (!sessions.has(key)) sessions.set(key, new module.Session(page, key));
  if (module || !wanted.length) page.changed();
}

/** The browser remembers a failed import, and a newer edition may have replaced the file. */
function fail() {
  html.dataset.live = "cut";
  notify("live_not_loaded", { retry: () => location.reload() });
}

async function look() {
  const pointers = await documents.read(settings.games.map(pointerOf));
  const open = settings.games.map((game) => openKey(game, (name) => pointers.get(name)));
  const roles = await documents.read(open.flatMap((key) => ROLES.map((role) => role + key)));
  wanted = open.filter((key) => ROLES.some((role) => roles.get(role + key)));
  if (wanted.length && holdsLock === "no") {
    html.dataset.live = "connecting";
    takeLock(document.hasFocus());
    otherTabs.postMessage("?");
  }
  await keepSessions();
}

export function start() {
  html.dataset.live = "off";
  html.toggleAttribute("data-has-relays", settings.relays.length > 0);
  look();
}

documents.watchers.add((changes, writer) => {
  if (writer === page) return;
  const names = [...(changes?.keys() ?? ["open/"])];
  if (names.some((name) => /^(open|live)\//.test(name))) painted().then(look);
  for (const session of sessions.values()) {
    const { reads } = session;
    const isAffected = !changes || !reads.size || names.some((n) => documents.covers(reads, n));
    if (isAffected) session.exchange();
  }
});
otherTabs.onmessage = ({ data }) => {
  if (data === "?") page.changed();
  else if (holdsLock !== "yes") html.dataset.live = data;
};
addEventListener("input", () => (lastTyped = Date.now()), true);
addEventListener("focus", () => holdsLock === "asking" && takeLock(true));
