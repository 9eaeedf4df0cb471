// One request of a tool to the engine.

import { AGAIN } from "../engine/queue.js";
import { failure, find, newTap } from "../page/dom.js";
import { recallAll } from "../store/remembered.js";
import * as storage from "../store/storage.js";
import { applyEffects, showResult } from "./effects.js";

/**
 * @typedef {object} Asking
 * @property {string} [action]
 * @property {string} [reads] the stored documents to send, if not the tool's usual ones
 * @property {object} [extra] values that no field holds
 * @property {boolean} [typing] as opposed to a tap
 * @property {boolean} [skipped]
 */

/** @param {string | undefined} list */
export const names = (list) => list?.split(" ") ?? [];

/**
 * @param {HTMLElement} tool
 * @param {Asking} asking
 * @param {() => {sent: Record<string, string>, pinned: object} | null} gather
 * @param {(asking: Asking, answered: boolean) => void} done
 * @returns {import("../engine/queue.js").Job}
 */
export function toolJob(tool, asking, gather, done) {
  const tap = newTap();
  const reads = names(asking.reads ?? tool.dataset.reads);
  /** @type {Record<string, string | null>} */ let stored = {};
  /** @type {Record<string, string>} */ let sent = {};
  return {
    request() {
      const form = gather();
      if (!form) return null;
      sent = form.sent;
      stored = Object.fromEntries(reads.map((name) => [name, storage.read(name)]));
      return {
        ask: "tool",
        tool: tool.dataset.name,
        uid: tool.id,
        options: JSON.parse(tool.dataset.options ?? ""),
        values: { ...recallAll(tool.dataset.scope), ...sent, ...asking.extra },
        pinned: form.pinned,
        action: asking.action ?? "",
        stored,
        tap,
      };
    },
    answer(reply) {
      // Another tab has saved meanwhile: do it again on top of that, rather than overwrite it.
      if (reads.some((name) => storage.read(name) !== stored[name])) return AGAIN;
      showResult(tool, reply, sent, applyEffects(reply, tap, tool), !asking.typing);
      done(asking, true);
    },
    fail() {
      find("output", tool).replaceChildren(failure());
      done(asking, false);
    },
  };
}
