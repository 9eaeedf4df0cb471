// The search box.

import { root } from "../site.js";
import { element, find, texts } from "./dom.js";
import { sectionsFor } from "./search-index.js";

const MOST_RESULTS = 20;
const EXCERPT_WORDS = 18;
const WORDS_BEFORE_MARK = 5;
const PARAMETER = "search";
const dialog = /** @type {HTMLDialogElement} */ (find("#search"));
const input = /** @type {HTMLInputElement} */ (find("input", dialog));
const summary = find(".note", dialog);
const list = find(".found", dialog);

/** @param {import("./search-index.js").Section} section */
function itemOf({ url, title, place, text, marks }) {
  const first = marks.length ? Math.min(...marks) : 0;
  const start = first < EXCERPT_WORDS - WORDS_BEFORE_MARK ? 0 : first - WORDS_BEFORE_MARK;
  const end = start + EXCERPT_WORDS;
  const excerpt = text
    .slice(start, end)
    .flatMap((word, at) => [marks.includes(start + at) ? element("mark", {}, word) : word, " "]);
  const parts = [
    element("small", {}, place),
    element("strong", {}, title),
    element("span", {}, start ? "… " : "", ...excerpt, end < text.length ? "…" : ""),
  ];
  return element("li", {}, element("a", { href: url }, ...parts));
}

/**
 * Offer the books in the query's alphabet, unless it only has a term that this book uses too (HP).
 * @param {string} query @param {number} found
 */
function offerOtherBooks(query, found) {
  for (const offer of dialog.querySelectorAll("p")) {
    const { alphabet, folder } = offer.dataset;
    if (!alphabet) continue;
    offer.hidden = !new RegExp(`\\p{Script=${alphabet}}{${found ? 4 : 1}}`, "u").test(query);
    const address = `${root}${folder}?${new URLSearchParams({ [PARAMETER]: query })}`;
    find("a", offer).setAttribute("href", address);
  }
}

async function search() {
  const query = input.value.trim();
  const game = document.querySelector("rule-page")?.getAttribute("data-game") ?? "";
  const sections = query ? await sectionsFor(query, game).catch(() => null) : [];
  if (query !== input.value.trim()) return;
  list.replaceChildren(...(sections ?? []).slice(0, MOST_RESULTS).map(itemOf));
  const found = list.children.length;
  const none = sections ? texts.search_none : texts.search_failed;
  summary.textContent = query && (found ? `${texts.search_found} ${found}` : none);
  offerOtherBooks(query, found);
}

let searched = Promise.resolve();
input.addEventListener("input", () => {
  searched = search();
});

input.addEventListener("keydown", ({ key, isComposing, keyCode }) => {
  // Safari ends the composition before the Enter that confirms it, and tells only by the code.
  if (key !== "Enter" || isComposing || keyCode === 229) return;
  searched.then(() => dialog.open && list.querySelector("a")?.click());
});

const address = new URL(location.href);
if (address.searchParams.has(PARAMETER)) {
  input.value = address.searchParams.get(PARAMETER) ?? "";
  address.searchParams.delete(PARAMETER);
  history.replaceState(history.state, "", address);
  dialog.showModal();
  searched = search();
}
