// How what a tool shows stands to the reader's data. Styles see it as two attributes.

/**
 * @typedef {"built" | "painted" | "ahead" | "current" | "stale" | "asleep"} Name
 * @typedef {"nothingStored" | "recalled" | "answered" | "outdated" | "missed" | "woken"} Event
 */

/**
 * Where each event leads from each state. An event that is not listed changes nothing.
 * @type {Record<Name, Partial<Record<Event, Name>>>}
 */
const NEXT = {
  // As the book was built, while the page looks whether this reader has data of their own.
  built: { nothingStored: "current", answered: "current", outdated: "stale", missed: "asleep" },
  // From the copy for the first paint, which has yet to be checked against the database.
  painted: { recalled: "ahead", answered: "current", outdated: "stale", missed: "asleep" },
  // From the cache of drawings, and checked. The engine has yet to answer.
  ahead: { answered: "current", outdated: "stale", missed: "asleep" },
  current: { outdated: "stale", missed: "asleep" },
  // Its numbers may be wrong, and are hidden until it is drawn again.
  stale: { recalled: "ahead", answered: "current", missed: "asleep" },
  // Out of sight, and not redrawn for changes until it is shown.
  asleep: { woken: "stale" },
};

export class State {
  /** @type {Name} */
  #name;

  /** @param {HTMLElement} tool which docs/theme/book/first-paint.html may have marked */
  constructor(tool) {
    this.tool = tool;
    this.#name = "checked" in tool.dataset ? "painted" : "built";
  }

  /** @param {Name[]} names */
  is(...names) {
    return names.includes(this.#name);
  }

  /** @param {Event} event */
  on(event) {
    this.#name = NEXT[this.#name][event] ?? this.#name;
    this.tool.toggleAttribute("data-checked", !this.is("built"));
    this.tool.toggleAttribute("data-stale", this.is("stale"));
  }
}
