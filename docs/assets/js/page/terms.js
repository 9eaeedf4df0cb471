// A link to the glossary explains its term in place: on tap, on hover and from the keyboard.
import { find } from "./dom.js";

const GAP = 8;
const popup = find("#term");
/** @type {HTMLAnchorElement | null} */
let shown = null;
let hovering = false;
let leaving = 0;

/** @param {Event} event */
const termOf = ({ target }) =>
  /** @type {HTMLAnchorElement | null} */ (
    target instanceof Element ? target.closest("[data-term]") : null
  );

export function hideTerm() {
  popup.hidden = true;
}

/** @param {HTMLAnchorElement} term */
function explain(term) {
  shown = term;
  find("strong", popup).textContent = term.dataset.term ?? "";
  find("p", popup).textContent = term.getAttribute("aria-description");
  find("a", popup).setAttribute("href", term.href);
  popup.hidden = false;
  const { left, top, bottom } = term.getBoundingClientRect();
  const { offsetWidth, offsetHeight } = popup;
  const fitsBelow = bottom + offsetHeight + GAP < innerHeight;
  const furthest = document.documentElement.clientWidth - offsetWidth - GAP;
  popup.style.left = `${scrollX + Math.max(GAP, Math.min(left, furthest))}px`;
  popup.style.top = `${scrollY + (fitsBelow ? bottom : top - offsetHeight)}px`;
}

// Capturing, to get ahead of instant navigation.
addEventListener(
  "click",
  (event) => {
    const term = termOf(event);
    if (!term || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    hovering = false;
    explain(term);
    popup.focus({ preventScroll: true });
  },
  true,
);

addEventListener("pointerover", (event) => {
  if (event.pointerType !== "mouse") return;
  const term = termOf(event);
  clearTimeout(leaving);
  if (term && (term !== shown || popup.hidden)) {
    hovering = true;
    explain(term);
  } else if (hovering && !term && !popup.matches(":hover")) {
    leaving = setTimeout(hideTerm, 250);
  }
});

addEventListener("pointerdown", (event) => {
  if (!termOf(event) && !popup.contains(/** @type {Node} */ (event.target))) hideTerm();
});

addEventListener("keydown", ({ key, shiftKey, target }) => {
  const inside = popup.contains(/** @type {Node} */ (target));
  const tabsOut = key === "Tab" && inside && (shiftKey || target !== popup);
  if (key !== "Escape" && !tabsOut) return;
  hideTerm();
  if (inside) shown?.focus();
});
find("a", popup).addEventListener("click", hideTerm);
