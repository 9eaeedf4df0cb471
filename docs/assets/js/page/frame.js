// The frame around every page: the contents, the theme, and the edition check.
import { edition } from "../site.js";
import * as local from "../store/local.js";
import { find, onTap } from "./dom.js";
import { aimLanguageLinks } from "./languages.js";
import "./panels.js";
import * as panes from "./panes.js";
import { notePage } from "./play.js";
import { hideTerm } from "./terms.js";
import * as toast from "./toast.js";

onTap("[data-print]", () => print());

const closeContents = () => find(".menu").removeAttribute("open");
onTap("#contents a", closeContents);
/** A play screen shows the book's header only with the contents. */
const noteContents = () =>
  document.documentElement.toggleAttribute("data-contents-open", find(".menu").matches("[open]"));
addEventListener("toggle", noteContents, true);
addEventListener("focusin", ({ target }) => {
  if (target instanceof Element && !target.closest(".menu, #contents, .masthead")) closeContents();
});
addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !find(".menu").hasAttribute("open")) return;
  closeContents();
  find(".menu-button").focus();
});

/** A link to a fold leads to what is in it. @param {string} hash */
const openFoldAt = (hash) =>
  document.getElementById(hash.slice(1))?.closest("details")?.toggleAttribute("open", true);
onTap("a[href*='#']", (link) => openFoldAt(/** @type {HTMLAnchorElement} */ (link).hash));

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
    noteContents();
    toast.dismiss();
    hideTerm();
    openFoldAt(location.hash);
    panes.showPane();
    notePage(this);
  }
}
