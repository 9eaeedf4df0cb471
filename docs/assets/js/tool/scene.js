// An example has fixed numbers, so its faces decide its whole reply. It can therefore roll before
// Python starts, from the replies that hooks/scenes.py wrote, and show a roll again in another language.
import * as engine from "../engine/lifetime.js";
import { ask } from "../engine/queue.js";
import { find, fragment, onTap } from "../page/dom.js";
import * as log from "../page/log.js";
import { fetchTables, pick } from "../page/outcomes.js";
import { edition } from "../site.js";
import { commit } from "../store/commit.js";
import * as local from "../store/local.js";
import { newTap } from "../store/pending.js";
import { valuesOf } from "./controls.js";
import { showResult } from "./effects.js";
import { morphChildren } from "./morph.js";
import { steadily } from "./steady.js";

/** @typedef {import("./effects.js").Reply} Reply */
/**
 * @typedef {object} Played an example's latest tap
 * @property {string} action
 * @property {Record<string, string>} values
 * @property {number[]} faces
 * @property {string} outcome
 * @property {{number: number, time: number}} [stamp]
 * @property {number} height of its result
 */

const CARRIED = "scenes";
const ROLL = "roll";

/** @type {Record<string, Played>} by page and tool */
const played = JSON.parse(local.read(CARRIED) ?? "{}");
local.write(CARRIED, null);
onTap("a.language", () => local.write(CARRIED, JSON.stringify(played)));

/** @param {Reply} reply @returns {number[]} */
const facesOf = ({ rolls }) =>
  rolls.flatMap((/** @type {any} */ { record }) =>
    record.throws.flatMap((/** @type {any} */ { faces }) => faces),
  );

export class Scene {
  /** @param {HTMLElement} tool @returns {Scene | null} null unless it is an example */
  static of(tool) {
    const page = /** @type {HTMLElement | null} */ (tool.closest("rule-page"));
    const isExample = "example" in JSON.parse(tool.dataset.options ?? "");
    return isExample && page && page.dataset.edition === edition ? new Scene(tool, page) : null;
  }

  /** @param {HTMLElement} tool @param {HTMLElement} page */
  constructor(tool, page) {
    const { name, options = "" } = tool.dataset;
    const { path, game = "", examples: scene } = page.dataset;
    this.tool = tool;
    this.key = `${path}#${tool.id}`;
    this.subject = { tool: name, uid: tool.id, options: JSON.parse(options), game };
    this.opening = JSON.stringify(valuesOf(tool));
    /** @type {Promise<Reply[] | undefined> | undefined} */
    this.table = scene ? fetchTables(scene).then((tables) => tables[tool.id]) : undefined;
  }

  /** @param {string} action @param {Record<string, string>} values */
  #repliesTo(action, values) {
    return action === ROLL && JSON.stringify(values) === this.opening ? this.table : undefined;
  }

  /** @param {string} action @returns {Promise<boolean>} whether it was rolled without Python */
  async roll(action) {
    const sent = valuesOf(this.tool);
    const replies = engine.status.state !== "ready" && (await this.#repliesTo(action, sent));
    if (!replies) return false;
    const reply = pick(replies);
    const thrown = { rolls: reply.rolls, tap: newTap(), game: this.subject.game };
    const logged = (await commit({ thrown })) ?? [];
    showResult(this.tool, reply, { sent }, logged, true);
    this.note(action, sent, reply, logged);
    engine.start();
    return true;
  }

  /**
   * @param {string} action
   * @param {Record<string, string>} values
   * @param {Reply} reply that is on the screen
   * @param {import("../store/commit.js").Logged} logged
   */
  note(action, values, reply, logged) {
    const { outcome } = reply;
    const height = find("output", this.tool).offsetHeight;
    const stamp = logged[0]?.[1];
    played[this.key] = { action, values, faces: facesOf(reply), outcome, stamp, height };
  }

  /** What was played in another language: the story at once, and the dice as soon as they can be. */
  async resume() {
    const before = played[this.key];
    const output = find("output", this.tool);
    if (!before || output.hasChildNodes()) return;
    const { action, values, faces, outcome, stamp, height } = before;
    this.tool.dataset.outcome = outcome;
    output.style.minHeight = `${height}px`;
    /** @param {Reply} reply */
    const show = ({ html }) => {
      if (played[this.key] !== before) return;
      steadily(() => {
        morphChildren(find("form", this.tool), fragment(html), { sent: valuesOf(this.tool) });
        if (stamp) output.querySelector(".card")?.before(log.stamp(stamp));
      });
    };
    const replies = await this.#repliesTo(action, values);
    const written = replies?.find((reply) => facesOf(reply).join() === faces.join());
    if (written) return show(written);
    const request = { ask: "again", ...this.subject, action, values, faces };
    ask({ request: () => request, answer: show });
  }
}
