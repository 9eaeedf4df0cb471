// A tool's setup as a link: tools/?tool=ddj.check&difficulty=18&modifier=0&sheet=modifier#ddj-check
// `sheet` lists the values that give way to those of the receiver's own character.
import { element, find, onTap } from "../page/dom.js";
import { openPaneAt } from "../page/panes.js";
import { copy } from "../store/files.js";
import { controlsOf, textOf } from "./controls.js";

/** @param {string} path within the book, in the page's language */
export const addressOf = (path) =>
  new URL(path, /** @type {HTMLAnchorElement} */ (find(".brand")).href);

/**
 * What the page's address holds for a tool.
 * @param {string | undefined} name
 */
export function linkFor(name) {
  const { tool, sheet = "", ...values } = Object.fromEntries(new URLSearchParams(location.search));
  return tool === name ? { values, yielding: sheet.split(" ") } : null;
}

/** Once the reader changes something, a reload must not put the link's values back. */
export function forgetLink() {
  history.replaceState(history.state, "", location.pathname + location.hash);
}

/** The engine doesn't know where the book is. @param {HTMLElement} tool */
export function completeLinks(tool) {
  for (const field of tool.querySelectorAll("input[data-link]")) {
    if (field instanceof HTMLInputElement) field.value = addressOf(field.dataset.link ?? "").href;
  }
  for (const link of tool.querySelectorAll("a[data-path]")) {
    link.setAttribute("href", addressOf(link.getAttribute("data-path") ?? "").href);
  }
}

/** @param {string} place a path in the book, or an anchor of this page */
export function goTo(place) {
  const address = place.startsWith("#") ? new URL(place, location.href) : addressOf(place);
  if (openPaneAt(address)) return;
  const link = element("a", { href: address.href });
  document.body.append(link); // where instant navigation sees it
  link.click();
  link.remove();
}

onTap("[data-copy]", (button) => {
  const field = /** @type {HTMLInputElement} */ (find("input", button.parentElement ?? button));
  copy(Promise.resolve(field.value), "copied");
});

onTap("[data-share]", (button) => {
  const tool = /** @type {HTMLElement} */ (button.closest("rule-tool"));
  const name = tool.dataset.name ?? "";
  const shared = controlsOf(tool).filter((control) => "shared" in control.dataset);
  const yielding = shared.filter(
    (control) => control.dataset.own === textOf(control) || "awaitsSheet" in control.dataset,
  );
  const link = addressOf(`tools/#${name.replace(".", "-")}`);
  link.searchParams.set("tool", name);
  for (const control of shared) link.searchParams.set(control.name, textOf(control));
  if (yielding.length) link.searchParams.set("sheet", yielding.map((c) => c.name).join(" "));
  copy(Promise.resolve(link.href), "link_copied");
});
