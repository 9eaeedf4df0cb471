// <rule-tool>: decides when to ask the engine, and with what.
import * as engine from "../engine/lifetime.js";
import { ask, askLater } from "../engine/queue.js";
import { StatusLine } from "../engine/status-line.js";
import { failure, find, fragment, pageGame, settings } from "../page/dom.js";
import * as panes from "../page/panes.js";
import { edition } from "../site.js";
import * as documents from "../store/documents.js";
import * as drafts from "../store/drafts.js";
import { deliver } from "../store/files.js";
import { documentJob, newTap } from "../store/job.js";
import { VALUES } from "../store/local.js";
import { recallAll } from "../store/remembered.js";
import * as taps from "../store/taps.js";
import { Ahead } from "./ahead.js";
import { Attachment } from "./attachment.js";
import { rebase, textOf, valuesOf } from "./controls.js";
import { holdWhileWaiting, pressOnce } from "./double-tap.js";
import { showResult } from "./effects.js";
import { Opening } from "./opening.js";
import { resume } from "./page-turns.js";
import { Visits } from "./visits.js";

/** @typedef {import("./controls.js").Control} Control */
/**
 * @typedef {object} Asking
 * @property {string} [action]
 * @property {Record<string, string>} [extra] values that no field holds
 * @property {boolean} [typing] as opposed to a tap
 * @property {boolean} [skipped]
 * @property {string} [once] the name of a tap that is stored until it is answered
 * @property {(reply: import("./effects.js").Reply | null) => void} [after]
 */

export class RuleTool extends HTMLElement {
  #form = find("form", this);
  #statusLine = new StatusLine();
  #opening = new Opening(this);
  #visits = new Visits();
  #attachment = new Attachment(this, () => this.#ask({ action: "preview" }));
  #ahead = "drawnAhead" in this.dataset ? new Ahead(this) : null;
  /** The documents that drawing it takes. */
  #reads = new Set(this.dataset.reads?.split(" "));
  /** @type {Asking | null} */
  #latest = null;
  /** @type {Map<Asking, Record<string, string>>} the values of those that wait their turn */
  #queued = new Map();
  /** @type {Promise<string[] | null> | undefined} */
  #lookingAhead;
  #refreshing = false;
  #missedChanges = false;
  #waiting = 0;

  constructor() {
    super();
    this.addEventListener("submit", (event) => this.#onSubmit(event));
    this.addEventListener("input", ({ target }) => this.#onInput(/** @type {Control} */ (target)));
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
    const isShown = "checked" in this.dataset; // by docs/theme/book/first-paint.html
    const differs = this.#opening.fill(!!page && this.dataset.scope === this.dataset.name);
    if (isShown || differs) this.#catchUp(isShown && !differs);
    this.#attachment.takeFromAddress();
    askLater({ request: () => ({ ask: "prepare", tools: this.dataset.name }), answer() {} });
    this.#showStatus();
    if (isShown) return;
    const [stored, behind] = await Promise.all([
      documents.read([...this.#reads]),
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
    if (probablyCurrent && !reads && this.#refreshing) this.#outdate();
    for (const name of reads ?? []) this.#reads.add(name);
    if (reads) this.removeAttribute("data-stale");
    this.#showStatus();
  }

  #outdate() {
    this.#ahead?.drop();
    this.toggleAttribute("data-stale", true);
  }

  #onShown = () => this.#missedChanges && this.#catchUp();

  #showStatus = () => {
    this.#statusLine.show({ waiting: this.#waiting > 0, stale: this.hasAttribute("data-stale") });
    this.ariaBusy = this.#waiting ? "true" : null;
  };

  /** @param {documents.Texts | null} changes @param {unknown} writer */
  #onStored = (changes, writer) => {
    if (writer === this) return;
    const names = [...(changes?.keys() ?? [])];
    if (names.some((name) => name.startsWith(`${VALUES}${this.dataset.scope}/`))) {
      this.#opening.refill();
      this.#catchUp();
    } else if (changes ? names.some((n) => documents.covers(this.#reads, n)) : this.#reads.size) {
      if (changes) this.#ahead?.keep();
      if (engine.status.state !== "ready" && (changes || this.#refreshing)) this.#catchUp();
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
    const fromTable = !this.#waiting && this.#ahead?.canRoll(action);
    if (fromTable && (await this.#ahead?.roll(action))) return release();
    const changesTable =
      "atTable" in this.dataset && !button?.matches("[data-repeats], [data-accept]");
    const once = changesTable ? newTap() : undefined;
    const answered = once && taps.keep(once, this.#request({ action }, valuesOf(this.#form)));
    const after = () => {
      release();
      if (answered) answered();
    };
    this.#ask({ action, once, after });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    const action = event.target.closest("[data-enter]")?.getAttribute("data-enter");
    const buttons = [...this.querySelectorAll("button")].filter(({ name }) => name === "action");
    const usual = "atTable" in this.dataset ? null : buttons.find((b) => b.matches(".primary"));
    const button = action ? buttons.find(({ value }) => value === action) : usual;
    this.#endVisit();
    if (button) pressOnce(button);
  }

  /** A field that took `+5` then shows what that came to. */
  #endVisit() {
    if (this.#visits.end()) this.#refresh();
  }

  /** @param {Control} control */
  #onInput(control) {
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
    const draft = { text: textOf(control), ...this.#visits.to(control), tool, action, campaign };
    drafts.keep(name, draft);
    this.#ask({
      action,
      typing: true,
      extra: drafts.valuesOf(draft),
      after: (reply) => reply && drafts.settle(name, draft, reply.accepted),
    });
  }

  /** Whose log its rolls go to. */
  get #game() {
    const [own] = this.dataset.name?.split(".") ?? [];
    return settings.games.includes(own) ? own : pageGame();
  }

  /** @param {Asking} asking @param {Record<string, string>} values */
  #request({ action = "", extra }, values) {
    const { name: tool, options = "", scope } = this.dataset;
    const subject = { tool, uid: this.id, options: JSON.parse(options), game: this.#game };
    return {
      ask: "tool",
      ...subject,
      action,
      values: { ...values, ...extra },
      remembered: recallAll(scope),
    };
  }

  #snapshot() {
    const pinned = { ...this.#opening.pinned };
    return { sent: valuesOf(this.#form), pinned, attached: this.#attachment.values };
  }

  /** @param {Asking} asking */
  #ask(asking) {
    const form = this.#snapshot();
    if (this.closest(".pane[hidden]")) panes.showPane(this);
    // Of a run of keystrokes, only the last needs an answer.
    const latest = this.#latest;
    if (latest?.typing && latest.action === asking.action) {
      latest.skipped = latest.extra?.visit === asking.extra?.visit;
    }
    if (latest?.skipped) this.#queued.delete(latest);
    this.#queued.set(asking, form.sent);
    this.#latest = asking;
    if (!asking.typing) this.#waiting += 1;
    ask(this.#job(asking, () => (asking.skipped ? null : form)));
    this.#showStatus();
  }

  #refresh() {
    this.#missedChanges = "atTable" in this.dataset && panes.isOutOfSight(this);
    if (this.#refreshing || this.#missedChanges) return;
    this.#refreshing = true;
    const gather = () => {
      this.#refreshing = false;
      return this.isConnected ? this.#snapshot() : null;
    };
    askLater(this.#job({ typing: true }, gather));
  }

  /**
   * @param {Asking} asking
   * @param {() => Record<"sent" | "pinned" | "attached", Record<string, string>> | null} gather
   */
  #job(asking, gather) {
    /** @type {ReturnType<typeof gather>} */
    let form = null;
    return documentJob({
      reads: this.#reads,
      game: this.#game,
      writer: this,
      once: asking.once,
      request: () => {
        form = gather();
        if (!form) return null;
        return {
          ...this.#request(asking, { ...form.sent, ...form.attached }),
          pinned: form.pinned,
        };
      },
      done: (reply, logged) => {
        this.#reads.clear();
        for (const read of reply.reads) this.#reads.add(read);
        const typed = { sent: form?.sent ?? {}, held: this.#visits.held };
        if (!this.#latest || this.#latest === asking) this.removeAttribute("data-stale");
        this.#queued.delete(asking);
        for (const sent of this.#queued.values()) rebase(sent, typed.sent, fragment(reply.html));
        showResult(this, reply, typed, logged, !asking.typing);
        this.#opening.noteAnswer();
        this.#ahead?.drop();
        this.#ahead?.keep();
        if (this.querySelector("[data-continues]")) this.#refresh();
        this.#attachment.settle(form?.attached ?? {});
        if (reply.send) deliver(reply.send).then((action) => action && this.#ask({ action }));
        this.#finish(asking, reply);
      },
      fail: () => {
        find("output", this).replaceChildren(failure());
        this.#finish(asking, null);
      },
    });
  }

  /** @param {Asking} asking @param {import("./effects.js").Reply | null} reply */
  #finish(asking, reply) {
    if (this.#latest === asking) this.#latest = null;
    this.#queued.delete(asking);
    if (!asking.typing) this.#waiting -= 1;
    asking.after?.(reply);
    this.#showStatus();
  }
}
