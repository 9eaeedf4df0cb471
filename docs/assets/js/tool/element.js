// <rule-tool>: decides when to ask the engine, and with what.
import * as engine from "../engine/lifetime.js";
import { askLater } from "../engine/queue.js";
import { StatusLine } from "../engine/status-line.js";
import { failure, find } from "../page/dom.js";
import * as panes from "../page/panes.js";
import { edition } from "../site.js";
import * as documents from "../store/documents.js";
import * as drafts from "../store/drafts.js";
import { deliver } from "../store/files.js";
import { VALUES } from "../store/local.js";
import { Ahead } from "./ahead.js";
import { Attachment } from "./attachment.js";
import { textOf, valuesOf } from "./controls.js";
import { holdWhileWaiting, pressOnce } from "./double-tap.js";
import { showResult } from "./effects.js";
import { Opening } from "./opening.js";
import { resume } from "./page-turns.js";
import { Requests } from "./requests.js";
import { Scene } from "./scene.js";
import { Visits } from "./visits.js";

/** @typedef {import("./controls.js").Control} Control */

export class RuleTool extends HTMLElement {
  #form = find("form", this);
  #statusLine = new StatusLine();
  #opening = new Opening(this);
  #visits = new Visits();
  #attachment = new Attachment(this, () => this.#ask({ action: "preview" }));
  #ahead = "drawnAhead" in this.dataset ? new Ahead(this) : null;
  #scene = Scene.of(this);
  #requests = new Requests(this, {
    form: () => ({
      sent: valuesOf(this.#form),
      pinned: { ...this.#opening.pinned },
      attached: this.#attachment.values,
    }),
    show: (...answer) => this.#show(...answer),
    fail: () => find("output", this).replaceChildren(failure()),
    waitChanged: () => this.#showStatus(),
  });
  /** @type {Promise<string[] | null> | undefined} */
  #lookingAhead;
  #missedChanges = false;

  constructor() {
    super();
    this.addEventListener("submit", (event) => this.#onSubmit(event));
    this.addEventListener("input", (event) => this.#onInput(event));
    this.addEventListener("focusout", ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) this.#endVisit();
    });
    this.addEventListener("keydown", (event) => this.#onKey(event));
  }

  async connectedCallback() {
    const page = /** @type {HTMLElement | null} */ (this.closest("rule-page"));
    if (page && page.dataset.edition !== edition) return; // that page is about to reload
    this.append(this.#statusLine.root);
    engine.watchers.add(this.#showStatus);
    documents.watchers.add(this.#onStored);
    panes.watchers.add(this.#onShown);
    addEventListener("hashchange", this.#attachment.takeFromAddress);
    if (page) resume(this, page.dataset.path ?? "");
    this.#scene?.resume();
    const isShown = "checked" in this.dataset; // by docs/theme/book/first-paint.html
    const differs = this.#opening.fill(!!page && this.dataset.scope === this.dataset.name);
    if (isShown || differs) this.#catchUp(isShown && !differs);
    this.#attachment.takeFromAddress();
    askLater({ request: () => ({ ask: "prepare", tools: this.dataset.name }), answer() {} });
    this.#showStatus();
    if (isShown) return;
    const [stored, behind] = await Promise.all([
      documents.read([...this.#requests.reads]),
      documents.awaitsUpgrade(),
    ]);
    if (this.dataset.scope && (behind || [...stored.values()].some(Boolean))) {
      this.#opening.awaitSheet();
      this.#ahead?.keep();
      this.#catchUp();
    }
    this.toggleAttribute("data-checked", true);
  }

  disconnectedCallback() {
    engine.watchers.delete(this.#showStatus);
    documents.watchers.delete(this.#onStored);
    panes.watchers.delete(this.#onShown);
    removeEventListener("hashchange", this.#attachment.takeFromAddress);
  }

  /** What is shown may not be this reader's, or no longer. */
  async #catchUp(probablyCurrent = false) {
    this.#refresh();
    if (this.#missedChanges) return;
    if (!probablyCurrent) this.#outdate();
    this.#lookingAhead = this.#ahead?.show();
    const reads = await this.#lookingAhead;
    if (probablyCurrent && !reads && this.#requests.refreshIsDue) this.#outdate();
    for (const name of reads ?? []) this.#requests.reads.add(name);
    if (reads) this.removeAttribute("data-stale");
    this.#opening.showCurrentRow();
    this.#showStatus();
  }

  #outdate() {
    this.#ahead?.drop();
    this.toggleAttribute("data-stale", true);
  }

  #onShown = () => this.#missedChanges && this.#catchUp();

  #showStatus = () => {
    const waiting = this.#requests.anyTapWaits;
    this.#statusLine.show({ waiting, stale: this.hasAttribute("data-stale") });
    this.ariaBusy = waiting ? "true" : null;
  };

  /** @param {documents.Texts | null} changes @param {unknown} writer */
  #onStored = (changes, writer) => {
    if (writer === this) return;
    const names = [...(changes?.keys() ?? [])];
    if (names.some((name) => name.startsWith(`${VALUES}${this.dataset.scope}/`))) {
      this.#opening.refill();
      this.#catchUp();
    } else if (
      changes
        ? names.some((n) => documents.covers(this.#requests.reads, n))
        : this.#requests.reads.size
    ) {
      if (changes) this.#ahead?.keep();
      if (engine.status.state !== "ready" && (changes || this.#requests.refreshIsDue))
        this.#catchUp();
      else this.#refresh();
    }
  };

  /** @param {SubmitEvent} event */
  async #onSubmit(event) {
    event.preventDefault();
    const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
    if (button?.dataset.confirm && !confirm(button.dataset.confirm)) return;
    this.#endVisit();
    button?.closest("details[data-closes-on-tap]")?.removeAttribute("open");
    const action = button?.value ?? "";
    const release = holdWhileWaiting(button);
    if (engine.status.state !== "ready") await this.#lookingAhead;
    const fromTable = !this.#requests.anyTapWaits && this.#ahead?.canRoll(action);
    if (fromTable && (await this.#ahead?.roll(action))) return release();
    if (this.#scene && !this.#requests.anyTapWaits && (await this.#scene.roll(action)))
      return release();
    const lasting = "atTable" in this.dataset && !button?.matches("[data-repeats], [data-accept]");
    this.#ask({ action, lasting, after: release });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    if (event.target.enterKeyHint === "next") {
      const fields = [...this.querySelectorAll("input")];
      return fields[fields.indexOf(event.target) + 1].focus();
    }
    const action = event.target.closest("[data-enter]")?.getAttribute("data-enter");
    const buttons = [...this.querySelectorAll("button")].filter(({ name }) => name === "action");
    const button = action && buttons.find(({ value }) => value === action);
    this.#endVisit();
    if (button) pressOnce(button);
  }

  /** A field that took `+5` then shows what that came to. */
  #endVisit() {
    if (this.#visits.end()) this.#refresh();
  }

  /** @param {Event} event */
  #onInput(event) {
    const control = /** @type {Control} */ (event.target);
    if (this.#attachment.takeFrom(control)) return;
    const { action = "", draft: name } = control.dataset;
    if (!("atTable" in this.dataset)) this.toggleAttribute("data-stale", true);
    if (!name) {
      this.#opening.noteChange(control);
      const byButton = control instanceof HTMLButtonElement || control.type === "hidden";
      return this.#ask({ action, typing: !byButton });
    }
    const { campaign } = valuesOf(this.#form);
    const tool = this.dataset.name ?? "";
    const draft = { text: textOf(control), ...this.#visits.to(event), tool, action, campaign };
    drafts.keep(name, draft);
    this.#ask({
      action,
      typing: true,
      extra: drafts.valuesOf(draft),
      after: (reply) => reply && drafts.settle(name, draft, reply.accepted),
    });
  }

  /** @param {import("./requests.js").Asking} asking */
  #ask(asking) {
    if (this.closest(".pane[hidden]")) panes.showPane(this);
    this.#requests.ask(asking);
  }

  #refresh() {
    this.#missedChanges = "atTable" in this.dataset && panes.isOutOfSight(this);
    if (!this.#missedChanges) this.#requests.refresh();
  }

  /** @type {import("./requests.js").Owner["show"]} */
  #show(reply, { sent, attached }, logged, { action, typing, unasked }) {
    if (!this.#requests.anyOpen) {
      this.removeAttribute("data-stale");
      this.#visits.noteAllAnswered();
    }
    showResult(this, reply, { sent, unasked, held: this.#visits.held }, logged, !typing);
    if (action) this.#scene?.note(action, sent, reply, logged);
    this.#opening.showCurrentRow();
    this.#opening.noteAnswer();
    this.#ahead?.drop();
    this.#ahead?.keep();
    this.#attachment.settle(attached);
    if (this.querySelector("[data-continues]")) this.#refresh();
    if (reply.send) deliver(reply.send).then((action) => action && this.#ask({ action }));
  }
}
