// The panels that open over a page. While one is open it has a step of its own in the browser's
// history, so that Back closes it and stays on the page.
import * as engine from "../engine/lifetime.js";
import { goTo } from "../tool/links.js";
import { find, onTap } from "./dom.js";
import { placeNotices } from "./notices.js";
import * as panes from "./panes.js";

const dialogs = [...document.querySelectorAll("dialog")];
const isAnyOpen = () => dialogs.some(({ open }) => open);

/**
 * Kept here, since the theme overwrites `history.state`.
 * @type {{path: string, isLeaving?: boolean, next?: string} | null}
 */
let step = null;

function closeAll() {
  for (const dialog of dialogs) dialog.close();
}

function syncHistory() {
  if (isAnyOpen() && !step) {
    step = { path: location.pathname };
    history.scrollRestoration = "manual"; // as after a page turn; else Back jumps to the anchor
    history.pushState(history.state, "");
  } else if (!isAnyOpen() && step && !step.isLeaving) {
    step.isLeaving = true;
    history.back();
  }
}

/** @param {PopStateEvent} event */
function onBack(event) {
  const left = step;
  step = null;
  if (!left?.isLeaving) closeAll();
  if (left?.path !== location.pathname) return;
  event.stopImmediatePropagation(); // the theme would fetch the page again
  if (left.next) goTo(left.next);
  syncHistory();
}
/** @type {any} */ (window).rulebookEarly.onBack = onBack;

// A link is followed once the panel's step is gone, or Back would later stop at that step.
addEventListener(
  "click",
  (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href]");
    if (!step || !(link instanceof HTMLAnchorElement) || link.target) return;
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    step.next = link.href;
    closeAll();
  },
  true,
);

onTap("[data-opens]", ({ dataset }) => {
  const dialog = /** @type {HTMLDialogElement} */ (find(`#${dataset.opens}`));
  dialog.showModal();
  dialog.scrollTop = 0;
  placeNotices();
  panes.announce();
  if (dataset.opens === "dice") engine.start();
});
onTap("[data-closes]", (button) => button.closest("dialog")?.close());

for (const dialog of dialogs) {
  new MutationObserver(syncHistory).observe(dialog, { attributeFilter: ["open"] });
  dialog.addEventListener("close", placeNotices);
  dialog.addEventListener("close", panes.announce);
  dialog.addEventListener("click", ({ target, clientX, clientY }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    const outside = clientX < left || clientX > right || clientY < top || clientY > bottom;
    if (target === dialog && outside) dialog.close();
  });
}
