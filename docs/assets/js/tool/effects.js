// What a tool's reply does: to storage, the log, and the tool on the page.

import { find, fragment } from "../page/dom.js";
import * as log from "../page/log.js";
import * as toast from "../page/toast.js";
import { download } from "../store/files.js";
import { remember } from "../store/remembered.js";
import * as storage from "../store/storage.js";
import { controlsOf, textOf } from "./controls.js";
import { morphChildren } from "./morph.js";

/**
 * @typedef {object} Reply
 * @property {string} html
 * @property {log.Roll[]} rolls
 * @property {Record<string, string>} store
 * @property {Parameters<typeof log.amend>[0] | null} amend
 * @property {{name: string, text: string} | null} download
 * @property {string} outcome
 */

/** @param {Reply} reply @param {string} tap @param {HTMLElement} tool */
export function applyEffects(reply, tap, tool) {
  for (const [name, text] of Object.entries(reply.store)) storage.write(name, text, tool);
  if (reply.amend) log.amend(reply.amend);
  if (reply.download) download(reply.download.name, reply.download.text);
  return log.append(reply.rolls, tap);
}

/**
 * @param {HTMLElement} tool
 * @param {Reply} reply
 * @param {Record<string, string>} sent
 * @param {log.Entry | undefined} entry the first roll that it logged
 * @param {boolean} tapped
 */
export function showResult(tool, reply, sent, entry, tapped) {
  if (!tool.isConnected) {
    // The reader has turned the page while waiting.
    if (entry) toast.output.replaceChildren(log.stamp(entry), fragment(reply.rolls[0].html));
    return;
  }
  const hadFocus = tool.contains(document.activeElement);
  morphChildren(find("form", tool), fragment(reply.html), sent);
  const output = find("output", tool);
  if (hadFocus) keepFocus(tool, output);
  if (!tapped) return;
  const fresh = tool.querySelector("[autofocus]");
  if (fresh instanceof HTMLInputElement) {
    fresh.focus();
    fresh.select();
  }
  tool.dataset.outcome = reply.outcome;
  for (const control of controlsOf(tool)) {
    if (sent[control.name] && !textOf(control)) remember(control.dataset.remember, "");
  }
  const news = output.querySelector(".card, .refusal");
  if (entry) news?.before(log.stamp(entry));
  const shown = entry || news?.matches(".refusal") ? news : null;
  (shown ?? tool.querySelector("[data-show]"))?.scrollIntoView({ block: "nearest" });
}

/** @param {HTMLElement} tool @param {HTMLElement} output */
function keepFocus(tool, output) {
  const focused = document.activeElement;
  if (tool.contains(focused) && !focused?.matches(":disabled")) return;
  const next = output.querySelector("button") ?? Object.assign(output, { tabIndex: -1 });
  next.focus({ preventScroll: true });
}
