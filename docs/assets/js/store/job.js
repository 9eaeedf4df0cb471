// A request that works on the reader's documents. The engine names those that it needs.
import { AGAIN, isAnyTapSetAside, NOT_YET } from "../engine/queue.js";
import { APPLIED, appliedIn, commit, held } from "./commit.js";
import { isFolder } from "./database.js";
import { isInDatabase, isUnread, ROLLS, read } from "./documents.js";
import { protect } from "./keeping.js";
import * as pending from "./pending.js";
import { openKey, pointerOf } from "./rolls.js";

/** @typedef {import("./documents.js").Texts} Texts */
/**
 * @typedef {object} Task
 * @property {Set<string>} reads the documents to send; it grows by what the engine asks for
 * @property {() => any} request null if no longer wanted; or a promise
 * @property {(reply: any, logged: import("./commit.js").Logged, sent: Texts) => void} [done]
 * @property {() => void} [fail]
 * @property {string} [game] whose log its rolls go to
 * @property {unknown} [writer]
 * @property {string} [kept] the name of its pending work, which another tab may be doing too
 * @property {string} [campaign] the key of the one to work on, if not the open one
 * @property {boolean} [makesDo] with what this page knows, if the database can't be read
 */

/** What a request does about a table that this page has not been able to read. */
export const unread = {
  isTakenForEmpty: false,
  /** Told when one begins to wait. @type {Set<() => void>} */
  watchers: new Set(),
};

/** It must not overtake a tap that is waiting, either. @param {Set<string>} reads */
const mustWait = (reads) =>
  !unread.isTakenForEmpty && ([...reads].some(isUnread) || isAnyTapSetAside());

/** @param {Texts} stored @param {string} campaign @returns {Texts} as if that were the open one */
function withOpen(stored, campaign) {
  const [game] = campaign.split("/");
  const isOpen = openKey(game, (name) => stored.get(name)) === campaign;
  return isOpen ? stored : new Map(stored).set(pointerOf(game), campaign);
}

/** @param {string} name of a document that was sent */
const mustBeUnchanged = (name) =>
  isInDatabase(name) && !isFolder(name) && !name.startsWith(ROLLS) && name !== APPLIED;

/** @param {Task} task @returns {import("../engine/queue.js").Job} */
export function documentJob({ reads, request, done, fail, game = "", kept, makesDo, ...task }) {
  const { campaign, writer } = task;
  const name = kept ?? pending.newName();
  const tap = pending.tapOf(name);
  /** @type {Texts} */
  let sent = new Map();
  /** @type {any} */
  let asked = null;
  const isApplied = () => appliedIn(sent).includes(tap);

  /** @param {boolean} accepted whether its typing needs no draft any more */
  function conclude(accepted) {
    if (!kept) return;
    pending.judge(name, accepted);
    if (!held.has(name)) pending.finish(name);
  }

  /** @param {any} reply */
  function store({ store, rolls, draws }) {
    const writes = new Map(Object.entries(store));
    const thrown = rolls?.length ? { rolls, tap, game, campaign, time: asked.now } : undefined;
    if (!writes.size && !thrown) return [];
    const expected = new Map([...sent].filter(([own]) => mustBeUnchanged(own)));
    const work = { name, isKept: !!kept, campaign, request: { ...asked, draws } };
    return commit({ writes, expected, thrown, writer, ...work });
  }

  return {
    async request() {
      sent = await read(kept ? [...reads, APPLIED] : [...reads]);
      if (!makesDo && mustWait(reads)) {
        for (const watcher of unread.watchers) setTimeout(watcher);
        return NOT_YET;
      }
      const wanted = await request();
      if (!wanted) {
        conclude(true); // later typing stands for it
        return null;
      }
      asked = { now: Date.now(), ...wanted };
      const stored = Object.fromEntries(campaign ? withOpen(sent, campaign) : sent);
      return { ...asked, ...(isApplied() && { action: "" }), stored, tap };
    },
    async answer(reply) {
      if (reply.need) {
        for (const own of reply.need) reads.add(own);
        return AGAIN;
      }
      const logged = isApplied() ? [] : await store(reply);
      if (!logged) return AGAIN; // on top of what the other tab has saved
      if (reply.saved_characters) protect();
      conclude(reply.accepted || isApplied());
      done?.(reply, logged, sent);
    },
    fail() {
      conclude(false);
      fail?.();
    },
  };
}
