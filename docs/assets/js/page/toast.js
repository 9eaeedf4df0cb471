// A result in the dock, so that nothing under the reader's thumb moves.
import * as engine from "../engine/lifetime.js";
import { StatusLine } from "../engine/status-line.js";
import { find, onTap } from "./dom.js";

const toast = find("#toast");
export const output = find("output", toast);
const statusLine = new StatusLine();
output.after(statusLine.root);
let waiting = 0;

function showStatus() {
  statusLine.show({ waiting: waiting > 0, stale: false });
  if (!waiting) statusLine.root.hidden = true;
  toast.classList.toggle("waiting", !statusLine.root.hidden);
}

/** @param {1 | -1} change in the number of taps that wait for the engine */
export function countWaiting(change) {
  waiting += change;
  showStatus();
}

export function dismiss() {
  output.replaceChildren();
  toast.classList.remove("waiting");
}

// WebKit does not restyle when `:has(:empty)` changes, so a class says it.
new MutationObserver(() => toast.classList.toggle("showing", output.hasChildNodes())).observe(
  output,
  { childList: true },
);
engine.watchers.add(showStatus);
onTap("#toast .close, [data-opens], rule-tool [name=action]", dismiss);
addEventListener("keydown", ({ key }) => key === "Escape" && dismiss());
