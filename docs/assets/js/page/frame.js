// The frame around every page: panels, the theme, the language link, and the edition check.
import * as engine from "../engine/lifetime.js";
import { edition, root } from "../site.js";
import * as storage from "../store/storage.js";
import { find, onTap } from "./dom.js";
import { placeNotices } from "./notices.js";
import * as toast from "./toast.js";

onTap("[data-opens]", ({ dataset }) => {
  /** @type {HTMLDialogElement} */ (find(`#${dataset.opens}`)).showModal();
  placeNotices();
  if (dataset.opens === "dice") engine.start();
});
onTap("[data-closes]", (button) => button.closest("dialog")?.close());
onTap("[data-print]", () => print());
onTap("#contents a", () => find("#contents").hidePopover());

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("close", placeNotices);
  addEventListener("popstate", () => dialog.close());
  dialog.addEventListener("click", ({ target, clientX, clientY }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    const outside = clientX < left || clientX > right || clientY < top || clientY > bottom;
    if (target === dialog && outside) dialog.close();
  });
}

const html = document.documentElement;
const themeButton = find("#theme");
const isDark = () =>
  html.dataset.theme
    ? html.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
themeButton.ariaPressed = String(isDark());
themeButton.addEventListener("click", () => {
  html.dataset.theme = isDark() ? "light" : "dark";
  themeButton.ariaPressed = String(isDark());
  storage.write("theme", html.dataset.theme);
});

/** The address's anchor, unless the reader has scrolled well away; then the heading above them. */
function currentAnchor() {
  const topOf = (/** @type {Element} */ heading) => heading.getBoundingClientRect().top;
  const named = document.getElementById(location.hash.slice(1));
  if (named && Math.abs(topOf(named)) < 2 * innerHeight) return location.hash;
  const headings = [...document.querySelectorAll("rule-page :is(h2, h3)[id]")];
  const above = scrollY > 0 && headings.findLast((heading) => topOf(heading) < innerHeight / 3);
  return above ? `#${above.id}` : "";
}

/** The header outlives the page under it, and the anchor changes without any page load. */
function aimLanguageLinks() {
  const path = document.querySelector("rule-page")?.getAttribute("data-path");
  if (typeof path !== "string") return;
  for (const link of document.querySelectorAll("a.language")) {
    const twin = `${root}${link.getAttribute("data-folder")}${path}`;
    link.setAttribute("href", twin + location.search + currentAnchor());
  }
}
for (const type of ["pointerdown", "focusin", "click"]) {
  find(".masthead").addEventListener(type, aimLanguageLinks);
}

export class RulePage extends HTMLElement {
  connectedCallback() {
    // Instant navigation has fetched a newer deploy's text, which must not meet this engine.
    if (this.dataset.edition !== edition) location.reload();
    aimLanguageLinks();
    toast.dismiss();
  }
}
