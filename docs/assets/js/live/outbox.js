// The latest letter to each reader, and the events that carry them. A relay takes only so many
// events, so the GM's letters to single devices are enclosed in the table's event. Each stays there
// until its reader gives a receipt or it has had an event of its own, so a relay always has it.
import { LETTER, TABLE } from "./sealing.js";

/** @typedef {import("./sealing.js").NostrEvent} NostrEvent */
/** @typedef {{stamp: number, cipher: string}} Sealed */
/** @typedef {{text: string, posted: number, sealed?: Sealed, event?: NostrEvent}} Letter */

/** Characters. Sealed, that is under 16 KB, after which some networks freeze a connection. */
const ROOM = 9_000;
const WRAPPING = 100;
const RECEIPT_WITHIN = 5_000;

/** @param {string} device */
const labelOf = (device) => device.slice(0, 12);

/**
 * @param {string} content of the table's event
 * @param {string} device
 * @returns {{cipher: string, enclosed?: Sealed}} the letter to all, and any to that device
 */
export function unpacked(content, device) {
  const [cipher, ...others] = content.split(" ");
  const own = others.find((each) => each.startsWith(`${labelOf(device)}.`))?.split(".");
  return { cipher, enclosed: own && { stamp: Number(own[1]), cipher: own[2] } };
}

export class Outbox {
  /** Each is sealed when it is first sent. @type {Map<string, Letter>} */
  #letters = new Map();
  /** The longest waiting first. @type {Map<string, Letter>} */
  #enclosed = new Map();
  /** @type {Map<string, number>} by reader */
  #stamps = new Map();

  /**
   * @param {import("./sealing.js").Seal} seal
   * @param {{stamp: number, stamped: (stamp: number) => void}} kept see the transport's setup
   */
  constructor(seal, { stamp, stamped }) {
    this.seal = seal;
    this.firstStamp = stamp + 1;
    this.stamped = stamped;
  }

  /** @param {string} to */
  drop(to) {
    this.#letters.delete(to);
    this.#enclosed.delete(to);
  }

  /**
   * @param {[string, string][]} texts by reader
   * @param {boolean} together in the table's event, as far as there is room
   * @returns {string[]} the readers whose events are to be sent
   */
  put(texts, together) {
    for (const [to, text] of texts) {
      const letter = { text, posted: Date.now() };
      this.drop(to);
      this.#letters.set(to, letter);
      if (together && to !== TABLE) this.#enclosed.set(to, letter);
    }
    if (!together) return texts.map(([to]) => to);
    const toAll = this.#letters.get(TABLE) ?? { text: "", posted: Date.now() };
    this.#letters.set(TABLE, { text: toAll.text, posted: toAll.posted });
    return [TABLE, ...this.#leftOut(ROOM - toAll.text.length)];
  }

  /** The shortest letters stay. @param {number} room */
  #leftOut(room) {
    const byLength = [...this.#enclosed].sort(([, a], [, b]) => a.text.length - b.text.length);
    let used = 0;
    for (const [to, { text }] of byLength) {
      used += text.length + WRAPPING;
      if (used > room) this.#enclosed.delete(to);
    }
    return byLength.map(([to]) => to).filter((to) => !this.#enclosed.has(to));
  }

  /** @param {string} from @param {number} stamp of the letter that they have */
  takeReceipt(from, stamp) {
    if (this.#enclosed.get(from)?.sealed?.stamp === stamp) this.drop(from);
  }

  /** @returns {string | undefined} a reader who is asleep, and now needs an event of their own */
  takeOverdue() {
    const [[to, letter] = []] = this.#enclosed;
    if (!to || !letter || Date.now() - letter.posted < RECEIPT_WITHIN) return undefined;
    this.#enclosed.delete(to);
    return to;
  }

  /** @param {string} to */
  event(to) {
    const letter = this.#letters.get(to);
    if (!letter || letter.event) return letter?.event;
    const { stamp, cipher } = this.#sealed(to, letter);
    const enclosures = [...(to === TABLE ? this.#enclosed : [])].map(([device, own]) => {
      const sealed = this.#sealed(device, own);
      return `${labelOf(device)}.${sealed.stamp}.${sealed.cipher}`;
    });
    this.stamped(Math.max(...this.#stamps.values()));
    letter.event = this.seal.event(LETTER, to, [cipher, ...enclosures].join(" "), stamp);
    return letter.event;
  }

  /** Two events with one stamp lose the later about half the time. @param {string} to @param {Letter} letter */
  #sealed(to, letter) {
    if (letter.sealed) return letter.sealed;
    const now = Math.floor(Date.now() / 1000);
    const stamp = Math.max(now, this.firstStamp, (this.#stamps.get(to) ?? 0) + 1);
    this.#stamps.set(to, stamp);
    letter.sealed = { stamp, cipher: letter.text && this.seal.closed(to, letter.text) };
    return letter.sealed;
  }
}
