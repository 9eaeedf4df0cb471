// The search box. Pagefind picks the index and the stemmer by the page's language.

import { root } from "../site.js";
import { element, find, fragment, texts } from "./dom.js";

const MOST_PAGES = 8;
const SECTIONS_PER_PAGE = 3;
const dialog = /** @type {HTMLDialogElement} */ (find("#search"));
const input = /** @type {HTMLInputElement} */ (find("input", dialog));
const summary = find(".note", dialog);
const list = find(".found", dialog);

/** @type {Promise<any> | null} */
let loaded = null;
let failures = 0;

async function load() {
  // A browser remembers a failed import by its address.
  const pagefind = await import(new URL(`pagefind/pagefind.js?${failures || ""}`, root).href);
  await pagefind.options({ baseUrl: root.pathname, excerptLength: 18 });
  return pagefind;
}

/** @param {any} page */
function itemsOf(page) {
  const place = [page.meta.game, page.meta.title].filter(Boolean).join(" · ");
  /** @type {{url: string, title: string, excerpt: string, locations: number[]}[]} */
  const sections = page.sub_results;
  return sections
    .toSorted((a, b) => b.locations.length - a.locations.length)
    .slice(0, SECTIONS_PER_PAGE)
    .map(({ url, title, excerpt }) => {
      const parts = [
        element("small", {}, place),
        element("strong", {}, title),
        element("span", {}, fragment(excerpt)),
      ];
      return element("li", {}, element("a", { href: url }, ...parts));
    });
}

async function search() {
  const query = input.value.trim();
  try {
    loaded ??= load();
    const { results } = query ? await (await loaded).search(query) : { results: [] };
    const pages = await Promise.all(
      results.slice(0, MOST_PAGES).map((/** @type {any} */ result) => result.data()),
    );
    if (query !== input.value.trim()) return;
    list.replaceChildren(...pages.flatMap(itemsOf));
    const found = list.children.length;
    summary.textContent = query && (found ? `${texts.search_found} ${found}` : texts.search_none);
  } catch {
    loaded = null;
    failures += 1;
    summary.textContent = texts.search_failed;
  }
}

let searched = Promise.resolve();
input.addEventListener("input", () => {
  searched = search();
});

input.addEventListener("keydown", ({ key }) => {
  if (key === "Enter") searched.then(() => list.querySelector("a")?.click());
});
list.addEventListener("click", () => dialog.close());
