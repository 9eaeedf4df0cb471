// A tool's setup as a link: tools/?tool=ddj.check&difficulty=18#ddj-check

import { find, onTap } from "../page/dom.js";
import { copy } from "../store/files.js";
import { valuesOf } from "./controls.js";

/**
 * The values that the page's address holds for a tool.
 * @param {string | undefined} name
 */
export function linkedValues(name) {
  const { tool, ...values } = Object.fromEntries(new URLSearchParams(location.search));
  return tool === name ? values : {};
}

/** Once the reader changes something, a reload must not put the link's values back. */
export function forgetLink() {
  history.replaceState(history.state, "", location.pathname + location.hash);
}

onTap("[data-share]", (button) => {
  const tool = /** @type {HTMLElement} */ (button.closest("rule-tool"));
  const name = tool.dataset.name ?? "";
  const values = valuesOf(tool);
  const link = new URL("tools/", /** @type {HTMLAnchorElement} */ (find(".brand")).href);
  link.searchParams.set("tool", name);
  for (const field of button.dataset.share?.split(" ") ?? []) {
    if (field in values) link.searchParams.set(field, values[field]);
  }
  link.hash = name.replace(".", "-");
  copy(Promise.resolve(link.href), "link_copied");
});
