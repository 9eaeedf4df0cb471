// The two documents that the page writes by itself, since they can't wait for the engine.

import { onTap, settings, texts } from "../page/dom.js";
import { notify, withdraw } from "../page/notices.js";
import { download } from "./files.js";
import * as storage from "./storage.js";

/** @param {string} name */
const rescue = (name) => download(`rulebook-${name}.json`, storage.read(name) ?? "");

/** @param {string} name */
function startAfresh(name) {
  rescue(name);
  if (!confirm(texts.afresh_confirm)) return;
  withdraw(`unreadable_${name}`);
  storage.write(name, null);
}

onTap("[data-rescue]", ({ dataset }) => rescue(dataset.rescue ?? ""));
onTap("[data-afresh]", ({ dataset }) => startAfresh(dataset.afresh ?? ""));

/**
 * A versioned list. If what is stored can't be read it is left alone, and the list lives in memory.
 * @template T
 */
export class StoredList {
  /** @type {T[]} */ #items = [];
  /** @type {string | null} */ #text = null;
  #unreadable = false;

  /** @param {string} name @param {string} field @param {(item: any) => boolean} isItem */
  constructor(name, field, isItem) {
    this.name = name;
    this.field = field;
    this.isItem = isItem;
  }

  get items() {
    const text = storage.read(this.name);
    if (text !== this.#text) this.#load(text);
    return this.#items;
  }

  /** @param {T[]} items */
  save(items) {
    this.#items = items;
    if (this.#unreadable) return;
    this.#text = JSON.stringify({ version: settings.version, [this.field]: items });
    storage.write(this.name, this.#text, this);
  }

  /** @param {string | null} text */
  #load(text) {
    const items = text === null ? [] : this.#parse(text);
    this.#text = text;
    this.#items = items ?? [];
    this.#unreadable = !items;
    if (items) return;
    const { name } = this;
    notify(`unreadable_${name}`, { rescue: () => rescue(name), afresh: () => startAfresh(name) });
  }

  /** @param {string} text @returns {T[] | null} */
  #parse(text) {
    try {
      const { version, [this.field]: items } = JSON.parse(text);
      return version === settings.version && items.every(this.isItem) ? items : null;
    } catch {
      return null;
    }
  }
}
