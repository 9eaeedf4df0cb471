// Messages about the book as a whole: storage trouble, a new edition, a copied link.
import { element, find, texts } from "./dom.js";

const board = find("#notices");

/** @param {string} key of the text */
export const isUp = (key) => !!document.getElementById(`notice-${key}`);

/** @param {string} key of the text */
export const withdraw = (key) => document.getElementById(`notice-${key}`)?.remove();

/**
 * @param {string} key of the text
 * @param {Record<string, () => void>} actions by the keys of their captions
 * @param {string} details to follow the text
 */
export function notify(key, actions = {}, details = "") {
  withdraw(key);
  const choices = Object.entries({ ...actions, close: () => withdraw(key) }).map(
    ([caption, onclick]) => element("button", { className: "quiet", onclick }, texts[caption]),
  );
  const message = element("p", {}, texts[key], details && ` ${details}`);
  board.append(element("div", { id: `notice-${key}`, className: "notice" }, message, ...choices));
}

/** @param {string} key of a text that needs no answer */
export function mention(key) {
  board.querySelector(".brief")?.remove();
  const notice = element("p", { id: `notice-${key}`, className: "notice brief" }, texts[key]);
  board.append(notice);
  setTimeout(() => notice.remove(), 4000);
}

// The page makes room for a notice that waits for an answer, so that it covers no control.
function makeRoom() {
  const height = board.closest(".dock") ? board.offsetHeight : 0;
  document.documentElement.style.setProperty("--notices-height", height ? `${height}px` : "");
}
// A frame later: resizing the page inside an observer is a loop to the browser.
new ResizeObserver(() => requestAnimationFrame(makeRoom)).observe(board);

/** An open dialog covers the page, so notices follow it. */
export function placeNotices() {
  const head = document.querySelector("dialog[open] .panel-head");
  if (head) head.after(board);
  else find(".dock").prepend(board);
}
