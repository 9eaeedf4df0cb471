// A request that works on the reader's documents. The engine names those that it needs.
import { AGAIN } from "../engine/queue.js";
import { commit } from "./commit.js";
import { ROLLS, read } from "./documents.js";
import { protect } from "./keeping.js";

/** @typedef {import("./documents.js").Texts} Texts */
/**
 * @typedef {object} Work
 * @property {Set<string>} reads the documents to send; it grows by what the engine asks for
 * @property {() => object | null | Promise<object | null>} request null if no longer wanted
 * @property {(reply: any, logged: import("./commit.js").Logged, sent: Texts) => void} [done]
 * @property {() => void} [fail]
 * @property {string} [game] whose log its rolls go to
 * @property {unknown} [writer]
 * @property {string} [once] the name of a stored tap, which another tab may be applying too
 */

const APPLIED = "applied-taps";
const TAPS_REMEMBERED = 100;

/** A name for one tap. `crypto.randomUUID` would need HTTPS. */
export const newTap = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("");

/** @param {Work} work @returns {import("../engine/queue.js").Job} */
export function documentJob({ reads, request, done, fail, game = "", writer, once }) {
  const tap = once ?? newTap();
  /** @type {Texts} */
  let sent = new Map();
  const applied = () => sent.get(APPLIED)?.split(" ") ?? [];
  return {
    async request() {
      const asked = await request();
      if (!asked) return null;
      sent = await read(once ? [...reads, APPLIED] : [...reads]);
      const onlyRedraw = applied().includes(tap) && { action: "" };
      return { ...asked, ...onlyRedraw, stored: Object.fromEntries(sent), tap, now: Date.now() };
    },
    async answer(reply) {
      if (reply.need) {
        for (const name of reply.need) reads.add(name);
        return AGAIN;
      }
      const writes = new Map(Object.entries(reply.store));
      const thrown = reply.rolls?.length ? { rolls: reply.rolls, tap, game } : undefined;
      if (once && (writes.size || thrown)) {
        writes.set(APPLIED, [...applied(), tap].slice(-TAPS_REMEMBERED).join(" "));
      }
      const expected = new Map([...sent].filter(([n]) => !n.endsWith("/") && !n.startsWith(ROLLS)));
      const logged =
        writes.size || thrown ? await commit({ writes, expected, thrown, writer }) : [];
      if (!logged) return AGAIN; // on top of what the other tab has saved
      if (reply.saved_characters) protect();
      done?.(reply, logged, sent);
    },
    fail,
  };
}
