// A visit to a field that saves itself is one change: one step to undo, and one `+5`.
import { newTap } from "../store/job.js";

/** @typedef {import("./controls.js").Control} Control */

const LONG_PAUSE = 15_000;

export class Visits {
  /** @type {{control: Control, time: number, visit: string, base: string} | null} */
  #current = null;

  /** @param {Control} control that has just changed */
  to(control) {
    const current = this.#current;
    const { saved } = control.dataset;
    // A pause splits prose, but half a sum must not be counted twice.
    const isSum = saved !== undefined && control === document.activeElement;
    const continues =
      current?.control === control && (isSum || Date.now() - current.time < LONG_PAUSE);
    const { visit, base } = continues ? current : { visit: newTap(), base: saved ?? "" };
    this.#current = { control, time: Date.now(), visit, base };
    return { visit, base };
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
