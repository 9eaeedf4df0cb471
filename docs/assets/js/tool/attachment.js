// A file or a link that waits for a yes. The engine keeps nothing, so it goes with every request.
import { upload } from "../store/files.js";

const MARK = "#data=";

export class Attachment {
  /** @type {Record<string, string>} */
  values = {};

  /** @param {HTMLElement} tool @param {() => void} preview */
  constructor(tool, preview) {
    this.tool = tool;
    this.preview = preview;
  }

  /** @param {Record<string, string>} values */
  #attach(values) {
    this.values = values;
    this.preview();
  }

  takeFromAddress = () => {
    const receiver = document.querySelector("[data-receives]")?.closest("rule-tool");
    if (receiver === this.tool && location.hash.startsWith(MARK)) {
      this.#attach({ link: location.hash });
    }
  };

  /** @param {import("./controls.js").Control} control @returns {boolean} whether it brings data */
  takeFrom(control) {
    if (!(control instanceof HTMLInputElement)) return false;
    if (control.files?.length) upload(control).then((values) => this.#attach(values));
    if ("pasted" in control.dataset && control.value.trim()) this.#attach({ link: control.value });
    return !!control.files || "pasted" in control.dataset;
  }

  /** @param {Record<string, string>} answered the values that the tool was just drawn with */
  settle(answered) {
    if (answered !== this.values || this.tool.querySelector("[data-attached]")) return;
    if (answered.link === location.hash) history.replaceState(history.state, "", location.pathname);
    this.values = {};
  }
}
