// A visit to a field that saves itself is one change: one step to undo, and one `+5`.
// A run of taps on its stepper is a visit of its own, so a `+5` typed next adds to what they left.
import { onTap } from "../page/dom.js";
import { announce } from "../store/documents.js";
import { dropDraft, newTap } from "../store/pending.js";

/** @typedef {import("./controls.js").Control} Control */

const LONG_PAUSE = 15_000;

export class Visits {
  /** @type {{control: Control, isTyped: boolean, time: number, visit: string, base: string} | null} */
  #current = null;
  /** @type {Map<string, string>} by field, the `base` of a visit that begins before the answer */
  #unanswered = new Map();

  /** @param {Event} input of a field that has just changed */
  to(input) {
    const control = /** @type {Control} */ (input.target);
    const isTyped = input instanceof InputEvent;
    const current = this.#current;
    const { saved } = control.dataset;
    // A pause splits prose, but half a sum must not be counted twice.
    const isSum = saved !== undefined && control === document.activeElement;
    const continues =
      current?.control === control &&
      current.isTyped === isTyped &&
      (isSum || Date.now() - current.time < LONG_PAUSE);
    const { visit, base } = continues
      ? current
      : { visit: newTap(), base: this.#unanswered.get(control.name) ?? saved ?? "" };
    this.#current = { control, isTyped, time: Date.now(), visit, base };
    // Only the engine can add these up: it takes the saved number, then each text, a line each.
    if (saved !== undefined) this.#unanswered.set(control.name, `${base}\n${control.value}`);
    return { visit, base };
  }

  noteAllAnswered() {
    this.#unanswered.clear();
  }

  /** The field that is being typed into: no reply may change its text. */
  get held() {
    const control = this.#current?.control;
    return control === document.activeElement ? control : undefined;
  }

  /** @returns {boolean} whether there was one */
  end() {
    const had = this.#current !== null;
    this.#current = null;
    return had;
  }
}

// Back to the saved text, after a visit that was refused.
onTap("[data-drop]", ({ dataset }) => {
  const field = dataset.drop ?? "";
  dropDraft(field);
  announce(new Map([[field, null]]));
});
