// One tool's requests to the engine: which of them wait, and with what values.
import { ask, askLater } from "../engine/queue.js";
import { fragment, pageGame, settings } from "../page/dom.js";
import { documentJob } from "../store/job.js";
import * as pending from "../store/pending.js";
import { recallAll } from "../store/remembered.js";
import { rebase } from "./controls.js";

/** @typedef {import("./effects.js").Reply} Reply */
/** @typedef {Record<"sent" | "pinned" | "attached", Record<string, string>>} Form */
/**
 * @typedef {object} Asking
 * @property {string} [action]
 * @property {Record<string, string>} [extra] values that no field holds
 * @property {boolean} [typing] as opposed to a tap
 * @property {boolean} [unasked] a redraw after a change made elsewhere
 * @property {boolean} [lasting] kept until its change is written, in case the page goes
 * @property {pending.Draft} [draft] the typing that a lasting one is to save
 * @property {() => void} [after]
 */
/**
 * @typedef {object} Owner
 * @property {() => Form} form as it is now
 * @property {(reply: Reply, form: Form, logged: import("../store/commit.js").Logged, asking: Asking) => void} show
 * @property {() => void} fail
 * @property {() => void} waitChanged
 */

export class Requests {
  /** @type {Map<Asking, Form>} those that have yet to be answered, oldest first */
  #open = new Map();
  #refreshIsDue = false;

  /** @param {HTMLElement} tool @param {Owner} owner */
  constructor(tool, owner) {
    this.tool = tool;
    this.owner = owner;
    /** The documents that drawing it takes. */
    this.reads = new Set(tool.dataset.reads?.split(" "));
    if ("atTable" in tool.dataset) this.reads.add(pending.DRAFTS);
  }

  get anyOpen() {
    return this.#open.size > 0;
  }

  get anyTapWaits() {
    return [...this.#open.keys()].some(({ typing }) => !typing);
  }

  /** @param {Asking} asking */
  ask(asking) {
    const form = this.owner.form();
    const kept = asking.lasting ? this.#keep(asking, form) : undefined;
    this.#open.set(asking, form);
    const gather = () => (this.#isOvertaken(asking) && this.#open.delete(asking) ? null : form);
    ask(this.#job(asking, gather, kept));
    this.owner.waitChanged();
  }

  /** @param {Asking} asking @param {Form} form @returns {string} the name of its pending work */
  #keep(asking, form) {
    const name = pending.newName();
    const request = this.#message(asking, { ...form, attached: {} });
    pending.keep({ name, change: { request, campaign: form.sent.campaign }, draft: asking.draft });
    return name;
  }

  refresh() {
    if (this.#refreshIsDue) return;
    this.#refreshIsDue = true;
    const gather = () => {
      this.#refreshIsDue = false;
      return this.tool.isConnected ? this.owner.form() : null;
    };
    askLater(this.#job({ typing: true, unasked: true }, gather));
  }

  /** Of a run of keystrokes, only the last needs an answer. @param {Asking} asking */
  #isOvertaken(asking) {
    const all = [...this.#open.keys()];
    const next = all[all.indexOf(asking) + 1];
    const isSameRun = next?.action === asking.action && next?.extra?.visit === asking.extra?.visit;
    return !!asking.typing && !!next && isSameRun;
  }

  /** Whose log its rolls go to. */
  get #game() {
    const [own] = this.tool.dataset.name?.split(".") ?? [];
    return settings.games.includes(own) ? own : pageGame();
  }

  /** @param {Asking} asking @param {Form} form */
  #message({ action = "", extra }, { sent, attached, pinned }) {
    const { name: tool, options = "", scope } = this.tool.dataset;
    const subject = { tool, uid: this.tool.id, options: JSON.parse(options), game: this.#game };
    const values = { ...sent, ...attached, ...extra };
    return { ask: "tool", ...subject, action, values, pinned, remembered: recallAll(scope) };
  }

  /**
   * @param {Asking} asking
   * @param {() => Form | null} gather
   * @param {string} [kept]
   */
  #job(asking, gather, kept) {
    /** @type {Form | null} */
    let form = null;
    /** @param {Reply | null} reply @param {import("../store/commit.js").Logged} [logged] */
    const done = (reply, logged = []) => {
      this.#open.delete(asking);
      if (reply && form) {
        this.reads.clear();
        for (const name of reply.reads) this.reads.add(name);
        for (const { sent } of this.#open.values()) rebase(sent, form.sent, fragment(reply.html));
        this.owner.show(reply, form, logged, asking);
      } else this.owner.fail();
      asking.after?.();
      this.owner.waitChanged();
    };
    const request = () => {
      form = gather();
      return form && this.#message(asking, form);
    };
    const { reads, tool: writer } = this;
    return documentJob({
      reads,
      game: this.#game,
      writer,
      kept,
      makesDo: !("atTable" in writer.dataset),
      request,
      done,
      fail: () => done(null),
    });
  }
}
