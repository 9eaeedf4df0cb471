// The way to the other languages: the header's links, which keep the place, and one offer.
import { root } from "../site.js";
import * as local from "../store/local.js";
import { carriesData } from "./carried.js";
import { find, language, onTap } from "./dom.js";
import { placeIn, scrollToPlace, targetInSight } from "./place.js";

const OFFERED = "language-offered";
const PLACE = "place";
const READS_IN = "language";

const currentPage = () => document.querySelector("rule-page");

/** The address's anchor while it is on the screen, else the heading above. @param {Element} page */
function currentAnchor(page) {
  if (carriesData(location.hash) || targetInSight()) return location.hash;
  const heading = placeIn(page)?.heading;
  return heading ? `#${heading}` : "";
}

/**
 * The header outlives the page under it, and the place changes without any page load.
 * @param {(page: Element) => string} anchorOf
 */
export function aimLanguageLinks(anchorOf = () => "") {
  const page = currentPage();
  if (!page) return;
  const translations = page.getAttribute("data-languages")?.split(" ");
  for (const link of document.querySelectorAll("a.language")) {
    const home = `${root}${link.getAttribute("data-folder")}`;
    const twin = home + page.getAttribute("data-path") + location.search + anchorOf(page);
    link.setAttribute(
      "href",
      translations?.includes(link.getAttribute("lang") ?? "") ? twin : home,
    );
  }
}
for (const type of ["pointerdown", "focusin", "click"]) {
  find(".masthead").addEventListener(type, () => aimLanguageLinks(currentAnchor));
}

onTap("a.language", (link) => {
  const page = currentPage();
  const place = page && placeIn(page);
  const path = page?.getAttribute("data-path");
  local.write(OFFERED, "yes");
  local.write(READS_IN, link.getAttribute("lang"));
  local.write(PLACE, place && JSON.stringify({ address: link.getAttribute("href"), path, place }));
});

async function returnToPlace() {
  const page = currentPage();
  const left = local.read(PLACE);
  if (!page || !left) return;
  local.write(PLACE, null);
  const { address, path, place } = JSON.parse(left);
  if (address !== location.href || path !== page.getAttribute("data-path")) return;
  scrollToPlace(page, place);
  // The fonts and the browser's own jump to the anchor may still move the text.
  let untouched = true;
  for (const type of ["pointerdown", "wheel", "keydown"]) {
    addEventListener(type, () => (untouched = false), { once: true, passive: true });
  }
  if (document.readyState !== "complete") await new Promise((go) => addEventListener("load", go));
  await document.fonts.ready;
  if (untouched && page.isConnected) scrollToPlace(page, place);
}

/** @param {string | undefined} folder of a language */
const twinIn = (folder) =>
  `${root}${folder}${currentPage()?.getAttribute("data-path")}${location.hash}`;

/** A link is made in its sender's language, and opens in the one that the reader uses. */
function keepToOwn() {
  const own = local.read(READS_IN);
  if (!carriesData(location.hash)) return own === language || local.write(READS_IN, language);
  const links = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("a.language")]);
  const link = links.find(({ lang }) => lang === own && own !== language);
  if (link) location.replace(twinIn(link.dataset.folder));
}

/** At the root or at a sent link, a browser that prefers another language is told of it, once. */
function offerPreferred() {
  const isRoot = currentPage()?.getAttribute("data-path") === "";
  const isFirstSight = isRoot || (carriesData(location.hash) && !local.read(READS_IN));
  if (!isFirstSight || local.read(OFFERED)) return;
  const offers = /** @type {HTMLTemplateElement[]} */ ([
    ...document.querySelectorAll("template[data-offers]"),
  ]);
  const known = [language, ...offers.map(({ dataset }) => dataset.offers)];
  const preferred = navigator.languages
    .map((tag) => tag.split("-")[0])
    .find((code) => known.includes(code));
  const notice = offers.find(({ dataset }) => dataset.offers === preferred)?.content.children[0];
  if (!notice) return;
  local.write(OFFERED, "yes");
  const link = find("a", notice);
  link.setAttribute("href", twinIn(link.dataset.folder)); // a relative one would not survive a page turn
  find("button", notice).onclick = () => notice.remove();
  find("#notices").append(notice);
}

returnToPlace().catch(reportError);
keepToOwn();
offerPreferred();
