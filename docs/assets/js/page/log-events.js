// The rolls of one event share a line of the log: that of the newest, which opens them all.
// The engine says which rolls belong together, with the keys that view/events.py describes.
import { fragment } from "./dom.js";

/**
 * @typedef {object} Member
 * @property {string} text the stored roll
 * @property {HTMLElement} [item]
 * @property {Member} [head] the newest roll of its event
 * @property {{leaves: string[], follows: string[], line: Node[]}} [own] as it was drawn alone
 * @property {Member[]} [told] the rolls that its line now speaks of
 */

/** @param {Member} row */
const foldOf = (row) => /** @type {HTMLDetailsElement} */ (row.item?.firstElementChild);

/** @param {Member} row */
const lineOf = (row) => /** @type {HTMLElement} */ (foldOf(row).firstElementChild);

/** @param {Member} row */
function own(row) {
  if (!row.own) {
    const { dataset, childNodes } = lineOf(row);
    const keys = (text = "") => text.split(" ").filter(Boolean);
    const line = [...childNodes];
    row.own = { leaves: keys(dataset.leaves), follows: keys(dataset.follows), line };
  }
  return row.own;
}

/** @param {Member} row @param {Member} before */
const continues = (row, before) => own(row).follows.some((key) => own(before).leaves.includes(key));

/** @param {Member} row @param {Member} head */
function place(row, head) {
  if (row.head === head || !row.item) return;
  row.head = head;
  if (row === head && !row.item.className) return;
  row.item.className = row === head ? "" : "earlier";
  row.item.hidden = row !== head && !foldOf(head).open;
  foldOf(row).open = row !== head;
}

/** @param {Member[]} event */
const isTold = (event) => {
  const told = event[0].told ?? [event[0]];
  return told.length === event.length && told.every((row, index) => row === event[index]);
};

/** @param {Member[]} event @param {string} [line] the newest roll's own, if there is none */
export function showLine(event, line) {
  const [head] = event;
  lineOf(head).replaceChildren(...(line ? [fragment(line)] : own(head).line));
  head.told = event;
}

/**
 * @param {Member[]} rows newest first
 * @returns {Member[][]} the events that need a line from the engine
 */
export function fold(rows) {
  const untold = [];
  /** @type {Member[]} */ let event = [];
  for (const [index, row] of rows.entries()) {
    if (!row.item) continue;
    event.push(row);
    place(row, event[0]);
    const before = rows[index + 1];
    if (before?.item && continues(row, before)) continue;
    const isWhole = !before || before.item;
    if (event.length === 1 && !isTold(event)) showLine(event);
    else if (event.length > 1 && isWhole && !isTold(event)) untold.push(event);
    event = [];
  }
  return untold;
}

document.querySelector("[role=log]")?.addEventListener(
  "toggle",
  ({ target }) => {
    if (!(target instanceof HTMLDetailsElement)) return;
    let item = target.parentElement;
    if (!item?.matches("li:not(.earlier)")) return;
    for (item = next(item); item?.matches(".earlier"); item = next(item))
      item.hidden = !target.open;
  },
  true,
);

/** @param {HTMLElement} item */
const next = (item) => /** @type {HTMLElement | null} */ (item.nextElementSibling);
