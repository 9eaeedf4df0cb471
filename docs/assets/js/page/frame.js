// The frame around every page: panels, the contents, the theme, and the edition check.
import * as engine from "../engine/lifetime.js";
import { edition } from "../site.js";
import * as local from "../store/local.js";
import { find, onTap } from "./dom.js";
import { aimLanguageLinks } from "./languages.js";
import { placeNotices } from "./notices.js";
import * as panes from "./panes.js";
import { notePage } from "./play.js";
import { hideTerm } from "./terms.js";
import * as toast from "./toast.js";

onTap("[data-opens]", ({ dataset }) => {
  /** @type {HTMLDialogElement} */ (find(`#${dataset.opens}`)).showModal();
  placeNotices();
  panes.announce();
  if (dataset.opens === "dice") engine.start();
});
onTap("[data-closes], dialog a[data-path]", (button) => button.closest("dialog")?.close());
onTap("[data-print]", () => print());

const closeContents = () => find(".menu").removeAttribute("open");
onTap("#contents a", closeContents);
addEventListener("focusin", ({ target }) => {
  if (target instanceof Element && !target.closest(".menu, #contents")) closeContents();
});
addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !find(".menu").hasAttribute("open")) return;
  closeContents();
  find(".menu-button").focus();
});

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("close", placeNotices);
  dialog.addEventListener("close", panes.announce);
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
  local.write("theme", html.dataset.theme);
});

export class RulePage extends HTMLElement {
  connectedCallback() {
    // Instant navigation has fetched a newer deploy's text, which must not meet this engine.
    if (this.dataset.edition !== edition) location.reload();
    aimLanguageLinks();
    toast.dismiss();
    hideTerm();
    panes.showPane();
    notePage(this);
  }
}
