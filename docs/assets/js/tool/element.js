// <rule-tool>: fills in a tool's values, and decides when to ask the engine.

import * as engine from "../engine/lifetime.js";
import { ask, askLater } from "../engine/queue.js";
import { StatusLine } from "../engine/status-line.js";
import { find, newTap } from "../page/dom.js";
import { edition } from "../site.js";
import { upload } from "../store/files.js";
import { recall, remember } from "../store/remembered.js";
import * as storage from "../store/storage.js";
import { builtTextOf, controlsOf, setText, textOf, valuesOf } from "./controls.js";
import { StepLock } from "./double-tap.js";
import { names, toolJob } from "./job.js";
import { forgetLink, linkedValues } from "./links.js";
import { resume } from "./page-turns.js";

/** @typedef {import("./controls.js").Control} Control */
/** @typedef {import("./job.js").Asking} Asking */

const LONG_PAUSE = 15_000;

export class RuleTool extends HTMLElement {
  #form = find("form", this);
  #statusLine = new StatusLine();
  #steps = new StepLock(this);
  /** @type {Record<string, string>} from a link, or typed before the engine's first answer */
  #pinned = {};
  /** @type {Record<string, string>} */
  #linked = {};
  /** @type {Asking | null} */
  #latest = null;
  #answered = false;
  #refreshing = false;
  #waiting = 0;
  #run = { name: "", time: 0, id: "" };

  constructor() {
    super();
    this.addEventListener("submit", (event) => this.#onSubmit(event));
    this.addEventListener("input", ({ target }) => this.#onInput(/** @type {Control} */ (target)));
    this.addEventListener("focusout", ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) this.#run.name = "";
    });
    this.addEventListener("keydown", (event) => this.#onKey(event));
  }

  connectedCallback() {
    const page = /** @type {HTMLElement | null} */ (this.closest("rule-page"));
    if (page && page.dataset.edition !== edition) return; // that page is about to reload
    this.append(this.#statusLine.root);
    engine.watchers.add(this.#showStatus);
    storage.watchers.add(this.#onStored);
    if (page && this.dataset.scope === this.dataset.name)
      this.#linked = linkedValues(this.dataset.name);
    if (page) resume(this, page.dataset.path ?? "");
    const differs = this.#fill();
    if (differs || names(this.dataset.reads).some((name) => storage.read(name) !== null)) {
      this.toggleAttribute("data-stale", true);
      this.#refresh();
    }
    this.#showStatus();
  }

  disconnectedCallback() {
    engine.watchers.delete(this.#showStatus);
    storage.watchers.delete(this.#onStored);
  }

  /** Put in linked and remembered values, and say whether the built numbers no longer fit. */
  #fill() {
    let differs = false;
    for (const control of controlsOf(this.#form)) {
      const built = builtTextOf(control);
      const typed = textOf(control) === built ? undefined : textOf(control);
      const pinned = typed ?? (control.dataset.remember && this.#linked[control.name]);
      if (pinned !== undefined) this.#pinned[control.name] = pinned;
      const text = pinned ?? recall(control.dataset.remember) ?? built;
      setText(control, text);
      differs ||= text !== built;
    }
    return differs;
  }

  #showStatus = () => {
    this.#statusLine.show({ waiting: this.#waiting > 0, stale: this.hasAttribute("data-stale") });
    this.ariaBusy = this.#waiting ? "true" : null;
  };

  /** @param {string} name @param {unknown} writer */
  #onStored = (name, writer) => {
    const reads = names(this.dataset.reads);
    if (writer !== this && reads.some((own) => name === own || name === storage.ANY))
      this.#refresh();
  };

  /** @param {SubmitEvent} event */
  #onSubmit(event) {
    event.preventDefault();
    const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
    if (this.#steps.admits(button))
      this.#ask({ action: button?.value, reads: button?.dataset.reads });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const input = event.target instanceof HTMLInputElement ? event.target : null;
    const action = input?.closest("[data-enter]")?.getAttribute("data-enter");
    if (event.key !== "Enter" || !action) return;
    event.preventDefault();
    this.#ask({ action });
  }

  /** @param {Control} control */
  async #onInput(control) {
    const { action, reads } = control.dataset;
    if (control instanceof HTMLInputElement && control.files) {
      if (control.files.length) this.#ask({ action, reads, extra: await upload(control) });
      return;
    }
    const linked = Object.keys(this.#linked).length > 0;
    for (const changed of linked ? controlsOf(this.#form) : [control]) {
      if (changed === control || changed.name in this.#linked) {
        remember(changed.dataset.remember, textOf(changed));
      }
    }
    if (linked) forgetLink();
    this.#linked = {};
    if (!this.#answered) this.#pinned[control.name] = textOf(control);
    if (!("atTable" in this.dataset)) this.toggleAttribute("data-stale", true);
    this.#ask({ action, typing: true, extra: { run: this.#runIn(control) } });
  }

  /** Undo takes back one visit to a field at a time. @param {Control} control */
  #runIn(control) {
    const continues = this.#run.name === control.name && Date.now() - this.#run.time < LONG_PAUSE;
    this.#run = { name: control.name, time: Date.now(), id: continues ? this.#run.id : newTap() };
    return this.#run.id;
  }

  /** @param {Asking} asking */
  #ask(asking) {
    const form = { sent: valuesOf(this.#form), pinned: { ...this.#pinned } };
    // Of a run of keystrokes, only the last needs an answer.
    if (this.#latest?.typing && this.#latest.action === asking.action) this.#latest.skipped = true;
    this.#latest = asking;
    if (!asking.typing) this.#waiting += 1;
    ask(toolJob(this, asking, () => (asking.skipped ? null : form), this.#onDone));
    this.#showStatus();
  }

  #refresh() {
    if (this.#refreshing) return;
    this.#refreshing = true;
    const gather = () => {
      this.#refreshing = false;
      return this.isConnected ? { sent: valuesOf(this.#form), pinned: this.#pinned } : null;
    };
    askLater(toolJob(this, { typing: true }, gather, this.#onDone));
  }

  /** @param {Asking} asking @param {boolean} answered */
  #onDone = (asking, answered) => {
    if (this.#latest === asking) this.#latest = null;
    if (!asking.typing) this.#waiting -= 1;
    if (answered) {
      this.#answered = true;
      this.#pinned = {};
      if (!this.#latest) this.removeAttribute("data-stale");
    }
    this.#steps.apply(this.#waiting > 0);
    this.#showStatus();
  };
}
