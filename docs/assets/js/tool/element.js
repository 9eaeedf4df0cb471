// <rule-tool>: decides when to ask the engine, and with what.
import * as engine from "../engine/lifetime.js";
import { askLater } from "../engine/queue.js";
import { StatusLine } from "../engine/status-line.js";
import { failure, find } from "../page/dom.js";
import * as panes from "../page/panes.js";
import { edition } from "../site.js";
import * as documents from "../store/documents.js";
import { deliver } from "../store/files.js";
import { VALUES } from "../store/local.js";
import * as pending from "../store/pending.js";
import { Ahead } from "./ahead.js";
import { Attachment } from "./attachment.js";
import { textOf, valuesOf } from "./controls.js";
import { holdWhileWaiting, pressOnce } from "./double-tap.js";
import { showResult } from "./effects.js";
import { Opening } from "./opening.js";
import { resume } from "./page-turns.js";
import { Requests } from "./requests.js";
import { Scene } from "./scene.js";
import { State } from "./state.js";
import { Visits } from "./visits.js";

/** @typedef {import("./controls.js").Control} Control */

export class RuleTool extends HTMLElement {
  #form = find("form", this);
  #state = new State(this);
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
    const isPainted = this.#state.is("painted");
    const differs = this.#opening.fill(!!page && this.dataset.scope === this.dataset.name);
    if (differs) this.#catchUp();
    else if (isPainted) this.#checkPainted();
    this.#attachment.takeFromAddress();
    askLater({ request: () => ({ ask: "prepare", tools: this.dataset.name }), answer() {} });
    this.#showStatus();
    if (!isPainted) this.#lookForData();
  }

  disconnectedCallback() {
    engine.watchers.delete(this.#showStatus);
    documents.watchers.delete(this.#onStored);
    panes.watchers.delete(this.#onShown);
    removeEventListener("hashchange", this.#attachment.takeFromAddress);
  }

  /** The built drawing is right only for a reader who has stored nothing that it reads. */
  async #lookForData() {
    const names = [...this.#requests.reads];
    const [stored, behind] = await Promise.all([documents.read(names), documents.awaitsUpgrade()]);
    const mayHaveData =
      behind || [...stored.values()].some(Boolean) || names.some(documents.isUnread);
    if (!this.dataset.scope || !mayHaveData) return this.#state.on("nothingStored");
    this.#opening.awaitSheet();
    this.#ahead?.keep();
    this.#catchUp();
  }

  async #checkPainted() {
    this.#refresh();
    await this.#recall();
    if (this.#state.is("painted")) this.#outdate();
  }

  /** What is shown may not be this reader's, or no longer. */
  #catchUp() {
    this.#refresh();
    this.#outdate();
    this.#recall();
  }

  /** Show what was drawn ahead, if that is up to date. */
  async #recall() {
    if (this.#state.is("asleep")) return;
    const reads = await this.#ahead?.show();
    for (const name of reads ?? []) this.#requests.reads.add(name);
    if (reads) this.#state.on("recalled");
    this.#opening.showCurrentRow();
    this.#showStatus();
  }

  #outdate() {
    this.#ahead?.drop();
    this.#state.on("outdated");
    this.#showStatus();
  }

  #onShown = () => this.#state.is("asleep") && this.#catchUp();

  #showStatus = () => {
    const waiting = this.#requests.anyTapWaits;
    this.#statusLine.show({ waiting, stale: this.#state.is("stale") });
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
      const isInDoubt = changes || this.#state.is("painted", "ahead", "stale");
      if (engine.status.state !== "ready" && isInDoubt) this.#catchUp();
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
    if (engine.status.state !== "ready") await this.#ahead?.looked;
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
    const { action = "", draft: field, unsent } = control.dataset;
    const text = textOf(control);
    if (!("atTable" in this.dataset)) this.#state.on("outdated");
    if (unsent) pending.keepUnsent(unsent, text);
    if (!field) {
      this.#opening.noteChange(control);
      const byButton = control instanceof HTMLButtonElement || control.type === "hidden";
      return this.#ask({ action, typing: !byButton });
    }
    const visit = this.#visits.to(event);
    const draft = { field, text, ...visit };
    this.#ask({ action, typing: true, lasting: true, draft, extra: { [action]: text, ...visit } });
  }

  /** @param {import("./requests.js").Asking} asking */
  #ask(asking) {
    if (this.closest(".pane[hidden]")) panes.showPane(this);
    this.#requests.ask(asking);
  }

  #refresh() {
    if ("atTable" in this.dataset && panes.isOutOfSight(this)) return this.#state.on("missed");
    this.#state.on("woken");
    this.#requests.refresh();
  }

  /** @type {import("./requests.js").Owner["show"]} */
  #show(reply, { sent, attached }, logged, { action, typing, unasked }) {
    const isLast = !this.#requests.anyOpen;
    if (isLast || !this.#state.is("stale")) this.#state.on("answered");
    if (isLast) this.#visits.noteAllAnswered();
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
