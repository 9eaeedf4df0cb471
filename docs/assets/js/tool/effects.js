// What a tool's reply does on the page.
import { find, fragment } from "../page/dom.js";
import * as log from "../page/log.js";
import { syncWakeLock } from "../page/play.js";
import * as toast from "../page/toast.js";
import { remember } from "../store/remembered.js";
import { controlsOf, textOf } from "./controls.js";
import { coverTheFinger, coverWhatSlidesUnder, wasByKey, whenFingerLeaves } from "./double-tap.js";
import { completeLinks, goTo } from "./links.js";
import { morphChildren } from "./morph.js";
import { steadily } from "./steady.js";
import { keepUnfinished } from "./unfinished.js";

/**
 * @typedef {object} Reply
 * @property {string} html
 * @property {string[]} reads the documents that drawing it took
 * @property {import("../store/rolls.js").Roll[]} rolls
 * @property {import("../store/files.js").Sending | null} send
 * @property {boolean} accepted
 * @property {string} outcome
 * @property {string} go
 */

/**
 * @param {HTMLElement} tool
 * @param {Reply} reply
 * @param {import("./morph.js").Typed} typed
 * @param {import("../store/commit.js").Logged} logged
 * @param {boolean} tapped
 */
export function showResult(tool, reply, typed, logged, tapped) {
  const stamp = logged.length ? log.stamp(logged[0][1]) : null;
  if (stamp) log.showNew(logged, reply.rolls);
  if (!tool.isConnected) {
    // The reader has turned the page while waiting.
    if (stamp) toast.output.replaceChildren(stamp, fragment(reply.rolls[0].html));
    return;
  }
  const hadFocus = tool.contains(document.activeElement);
  const redraw = () => {
    morphChildren(find("form", tool), fragment(reply.html), typed);
    if (stamp) tool.querySelector("output .card")?.before(stamp);
    if (tapped) tool.dataset.outcome = reply.outcome;
  };
  coverWhatSlidesUnder(() => steadily(redraw));
  completeLinks(tool);
  keepUnfinished(tool);
  if (tool.querySelector("[data-keep-awake]")) syncWakeLock();
  if (hadFocus) keepFocus(tool);
  if (reply.go) goTo(reply.go);
  if (!tapped) return;
  // A panel that a key has opened is typed into; a tap must not raise a phone's keyboard.
  const fresh = tool.querySelector(wasByKey() ? "[autofocus], .side .entry input" : "[autofocus]");
  if (fresh instanceof HTMLInputElement || fresh instanceof HTMLTextAreaElement) {
    fresh.focus();
    fresh.select();
  }
  for (const control of controlsOf(tool)) {
    if (typed.sent[control.name] && !textOf(control)) remember(control.dataset.remember, "");
  }
  const news = tool.querySelector(stamp ? "output .card" : "output .refusal, output [data-link]");
  const shown = news ?? tool.querySelector("[data-show]");
  whenFingerLeaves(() => shown?.scrollIntoView({ block: "nearest" }));
  coverTheFinger();
}

/** @param {HTMLElement} tool */
function keepFocus(tool) {
  const focused = document.activeElement;
  if (tool.contains(focused) && !focused?.matches(":disabled")) return;
  const output = find("output", tool);
  const next = output.querySelector("button") ?? Object.assign(output, { tabIndex: -1 });
  next.focus({ preventScroll: true });
}
