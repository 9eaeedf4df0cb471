// Real tabs: of a page's panes, only the one that holds the address's anchor is shown.
import * as local from "../store/local.js";
import { carriesData } from "./carried.js";

/** They are called when a pane or a panel comes into sight. @type {Set<() => void>} */
export const watchers = new Set();

const wide = matchMedia("(min-width: 1200px)");
wide.addEventListener("change", announce);

/** @param {Element} element */
export const isOutOfSight = (element) =>
  !!element.closest(`.pane[hidden], dialog:not([open])${wide.matches ? "" : ", .wide-only"}`);

export function announce() {
  for (const watcher of [...watchers]) watcher();
}

/** @param {string} hash */
const targetOf = (hash) =>
  carriesData(hash)
    ? document.querySelector("[data-receives]")
    : document.getElementById(hash.slice(1));

/** A fold opens, and a field is ready for typing. @param {Element} target */
function reach(target) {
  target.closest("details")?.setAttribute("open", "");
  target.scrollIntoView();
  if (target.matches("[data-takes-focus]")) target.querySelector("input")?.focus();
}

/** @param {Element | null} [target] */
export function showPane(target = targetOf(location.hash)) {
  const page = document.querySelector("rule-page");
  const panes = [...(page?.querySelectorAll(".pane") ?? [])];
  if (page && panes.length) {
    const memory = `pane/${page.getAttribute("data-path")}`;
    const shown = target?.closest(".pane") ?? panes[Number(local.read(memory))] ?? panes[0];
    local.write(memory, String(panes.indexOf(shown)));
    page.toggleAttribute("data-pane-chosen", true);
    for (const pane of panes) pane.toggleAttribute("hidden", pane !== shown);
    for (const tab of page.querySelectorAll(".tabs a")) {
      const own = tab instanceof HTMLAnchorElement && targetOf(tab.hash);
      tab.setAttribute("aria-current", String(!!own && shown.contains(own)));
    }
    if (target && shown.contains(target)) reach(target);
  }
  announce();
}

/** @param {URL | HTMLAnchorElement} address @returns {boolean} whether it is a pane of this page */
export function openPaneAt({ href, pathname, hash }) {
  const target = pathname === location.pathname ? targetOf(hash) : null;
  if (!target?.closest(".pane")) return false;
  history.replaceState(history.state, "", href);
  showPane(target);
  return true;
}

// Capturing, to get ahead of instant navigation, which would scroll to a hidden place.
addEventListener(
  "click",
  (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href*='#']");
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey) return;
    if (!openPaneAt(link)) return;
    event.preventDefault();
    if (!link.closest("#contents")) event.stopPropagation();
  },
  true,
);
addEventListener("hashchange", () => showPane());
