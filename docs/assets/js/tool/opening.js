// The values that a tool opens with: typed before the scripts came, else linked, else remembered.
import { recall, remember } from "../store/remembered.js";
import { builtTextOf, controlsOf, setText, textOf } from "./controls.js";
import { forgetLink, linkFor } from "./links.js";
import { restoreUnfinished } from "./unfinished.js";

export class Opening {
  /** @type {Record<string, string>} those that beat a character's, until the engine has answered */
  pinned = {};
  /** @type {ReturnType<typeof linkFor>} */
  #link = null;
  #answered = false;

  /** @param {HTMLElement} tool */
  constructor(tool) {
    this.tool = tool;
  }

  /** @param {boolean} takesLink @returns {boolean} whether the built numbers no longer fit */
  fill(takesLink) {
    const link = takesLink ? linkFor(this.tool.dataset.name) : null;
    this.#link = link;
    const firm = Object.entries(link?.values ?? {}).filter(([n]) => !link?.yielding.includes(n));
    this.pinned = Object.fromEntries(firm);
    for (const control of controlsOf(this.tool)) {
      if (textOf(control) !== builtTextOf(control)) this.pinned[control.name] = textOf(control);
      const linked = "shared" in control.dataset ? link?.values[control.name] : undefined;
      const text = this.pinned[control.name] ?? linked ?? recall(control.dataset.remember);
      if (text !== null) setText(control, text);
    }
    const hasResult = restoreUnfinished(this.tool);
    return hasResult || !!link || controlsOf(this.tool).some((c) => textOf(c) !== builtTextOf(c));
  }

  /** An import has brought values. Fields that nobody has touched take them. */
  refill() {
    for (const control of this.#link ? [] : controlsOf(this.tool)) {
      const text = recall(control.dataset.remember);
      if (text !== null && !control.dataset.own) setText(control, text);
    }
  }

  /** A saved character may replace these numbers, so until then they are not shown. */
  awaitSheet() {
    for (const control of this.#answered ? [] : controlsOf(this.tool)) {
      const mayChange = "own" in control.dataset && !(control.name in this.pinned);
      control.toggleAttribute("data-awaits-sheet", mayChange);
    }
  }

  /** @param {import("./controls.js").Control} changed by the reader */
  noteChange(changed) {
    const kept = this.#link ? controlsOf(this.tool).filter((c) => "shared" in c.dataset) : [];
    for (const control of [...kept, changed]) remember(control.dataset.remember, textOf(control));
    if (this.#link) forgetLink();
    this.#link = null;
    changed.removeAttribute("data-awaits-sheet");
    if (!this.#answered) this.pinned[changed.name] = textOf(changed);
  }

  /** A long order opens at the one whose turn it is. */
  showCurrentRow() {
    if (this.#answered) return;
    this.tool.querySelector("li[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }

  noteAnswer() {
    this.#answered = true;
    this.pinned = {};
  }
}
