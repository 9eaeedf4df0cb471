// Until Python has started, a tool may show what the engine drew for it earlier, and roll from the
// outcomes that the engine wrote out.
import * as engine from "../engine/lifetime.js";
import { find, fragment } from "../page/dom.js";
import * as log from "../page/log.js";
import { pick } from "../page/outcomes.js";
import { commit } from "../store/commit.js";
import { awaitsUpgrade } from "../store/documents.js";
import { outcomesOf, recall, textsOf } from "../store/drawings.js";
import { newTap } from "../store/pending.js";
import { keepDrawn } from "../store/redrawing.js";
import { valuesOf } from "./controls.js";
import { coverTheFinger } from "./double-tap.js";
import { completeLinks } from "./links.js";
import { morphChildren } from "./morph.js";

/** @typedef {import("../store/drawings.js").Drawing} Drawing */

export class Ahead {
  /** @type {Drawing | null} */
  #shown = null;
  #values = "{}";
  #version = 0;
  /** Settles when the cache has answered. @type {Promise<unknown> | undefined} */
  looked;

  /** @param {HTMLElement} tool */
  constructor(tool) {
    const { name = "", options = "", scope = "" } = tool.dataset;
    const game = tool.closest("rule-page")?.getAttribute("data-game") ?? "";
    this.tool = tool;
    this.subject = { tool: name, options: JSON.parse(options), game, scope };
  }

  /** The engine has answered, or the data has changed: what is shown no longer comes from here. */
  drop() {
    this.#shown = null;
    this.#version += 1;
  }

  keep() {
    keepDrawn(this.subject);
  }

  /** @returns {Promise<string[] | null>} the documents that it was drawn from, if it is shown */
  show() {
    const showing = this.#show();
    this.looked = showing;
    return showing;
  }

  async #show() {
    const version = ++this.#version;
    if (engine.status.state === "ready") return null;
    const [drawing, behind] = await Promise.all([recall(this.subject), awaitsUpgrade()]);
    if (!drawing || behind || version !== this.#version) return null;
    const html = drawing.html.replaceAll(drawing.uid, this.tool.id);
    morphChildren(find("form", this.tool), fragment(html), { sent: JSON.parse(this.#values) });
    completeLinks(this.tool);
    this.#shown = drawing;
    this.#values = JSON.stringify(valuesOf(fragment(html)));
    return drawing.reads;
  }

  /** @param {string} action */
  canRoll(action) {
    const isAsDrawn = this.#values === JSON.stringify(valuesOf(this.tool));
    return engine.status.state !== "ready" && isAsDrawn && !!this.#shown?.keys[action];
  }

  /** @param {string} action that `canRoll` @returns {Promise<boolean>} whether it was rolled */
  async roll(action) {
    const drawing = this.#shown;
    const table = drawing && (await outcomesOf(drawing.keys[action]));
    if (!table) return false;
    const { rolls, html } = pick(table);
    const thrown = { rolls, tap: newTap(), game: this.subject.game };
    const logged = await commit({ thrown, expected: textsOf(drawing) });
    if (!logged) return false;
    log.showNew(logged, rolls);
    const output = find("output", this.tool);
    output.replaceChildren(fragment(html));
    output.querySelector(".card")?.before(log.stamp(logged[0][1]));
    coverTheFinger();
    return true;
  }
}
