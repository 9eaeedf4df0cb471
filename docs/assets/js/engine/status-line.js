// Tells a reader who is waiting why: download progress, or the cause and a retry.

import { element, texts } from "../page/dom.js";
import { retry, start, status } from "./lifetime.js";

/** @param {boolean} waiting whether a tap is in the queue */
function message(waiting) {
  if (status.state === "failed") return texts[`failed_${status.cause}`];
  if (status.state === "idle") return texts.idle;
  return texts[waiting ? "waiting" : "loading"];
}

export class StatusLine {
  #text = element("p", { role: "status" });
  #button = element("button", {
    type: "button",
    onclick: () => (status.state === "idle" ? start() : retry()),
  });
  #progress = element("progress", { ariaLabel: texts.loading });
  root = element(
    "div",
    { className: "status", hidden: true },
    this.#text,
    this.#button,
    this.#progress,
  );

  /** @param {{waiting: boolean, stale: boolean}} needs what the engine's absence holds up */
  show({ waiting, stale }) {
    const { state } = status;
    if (state === "ready" && this.root.hidden) return;
    const speaks = state === "failed" || waiting || stale;
    const text = speaks && state !== "ready" ? message(waiting) : "";
    this.root.hidden = state === "ready" || (state === "idle" && !speaks);
    this.root.classList.toggle("speaks", speaks);
    if (this.#text.textContent !== text) this.#text.textContent = text;
    this.#button.hidden = state === "loading";
    this.#button.textContent = texts[state === "idle" ? "load_now" : "retry"];
    this.#progress.hidden = state !== "loading";
    this.#progress.value = status.progress;
  }
}
