// Carries letters through several relays at once. Only the latest letter to each reader matters.
// It knows nothing of the page, or of what a letter says.
import { Allowance } from "./allowance.js";
import { Relay } from "./relay.js";
import { isGenuine, LETTER, PING, Seal, TABLE } from "./sealing.js";

/** @typedef {import("./sealing.js").NostrEvent} NostrEvent */
/**
 * @typedef {object} Setup
 * @property {string} secret
 * @property {string} gm their key; empty on the GM's own device
 * @property {string[]} relays
 * @property {number} stamp the latest that this device has ever put on a letter
 * @property {(stamp: number) => void} stamped
 * @property {(from: string, text: string) => void} deliver `from` is TABLE for the GM's to all
 * @property {() => void} changed the state of a relay, or who is present
 */

const QUIET_FOR = 90_000; // then a device gives a sign of life
const PRESENT_FOR = 200_000;
const MOST_WRITERS = 100;
const ANYONE_THERE = "?";
const GOODBYE = "!";
const SIGN_OF_LIFE = "ping"; // a slot, like each reader

export class Transport {
  /** @type {Map<string, {text: string, event?: NostrEvent}>} sealed when it is first sent */
  #outbox = new Map();
  /** @type {Map<string, number>} by reader */
  #stamps = new Map();
  /** @type {Map<string, {latest?: NostrEvent, heard: number, allowance: Allowance, timer?: any}>} */
  #writers = new Map();
  /** @type {Set<string>} */
  #known = new Set();
  #lastSent = Date.now();
  #lastAnswered = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #answer;
  #wasPresent = "";

  /** @param {Setup} setup */
  constructor(setup) {
    this.setup = setup;
    this.seal = new Seal(setup.secret);
    this.firstStamp = setup.stamp + 1;
    const { gm } = setup;
    const own = [this.seal.device];
    const filter = gm ? { authors: [gm], "#d": [...own, TABLE] } : { "#d": own };
    /** @type {import("./relay.js").Owner} */
    const owner = {
      filter: { kinds: [LETTER, PING], ...filter, limit: MOST_WRITERS },
      sealed: (slot) => this.#sealed(slot),
      hear: (event, isStored) => this.#hear(event, isStored),
      opened: (relay) => this.#ping(ANYONE_THERE, [relay]),
      changed: setup.changed,
    };
    this.relays = setup.relays.map((address) => new Relay(address, owner));
    this.pulse = setInterval(() => this.#beat(), 10_000);
    this.reconnect();
  }

  reconnect() {
    for (const relay of this.relays) relay.connect();
  }

  close() {
    clearInterval(this.pulse);
    clearTimeout(this.#answer);
    for (const { timer } of this.#writers.values()) clearTimeout(timer);
    for (const relay of this.relays) relay.close();
  }

  /** @param {string} to @param {string | null} text null once its reader has confirmed it */
  post(to, text) {
    if (text === null) this.#outbox.delete(to);
    else this.#outbox.set(to, { text });
    if (text !== null && (this.setup.gm || to === TABLE)) this.#lastSent = Date.now();
    for (const relay of this.relays) text === null ? relay.withdraw(to) : relay.post(to);
  }

  /** The table's letter may have come before its key. @param {string} key */
  useTableKey(key) {
    if (key === this.seal.tableKey) return;
    this.seal.tableKey = key;
    this.#deliver(TABLE);
  }

  get present() {
    const lately = [...this.#writers].filter(([, { heard }]) => Date.now() - heard < PRESENT_FOR);
    return [...new Set(lately.map(([from]) => (from === TABLE ? this.setup.gm : from)))];
  }

  get isDelivered() {
    return this.relays.some((relay) => relay.hasAll);
  }

  /** Two letters with one stamp lose the later about half the time. @param {string} slot */
  #sealed(slot) {
    const letter = this.#outbox.get(slot);
    if (!letter || letter.event) return letter?.event;
    const now = Math.floor(Date.now() / 1000);
    if (slot === SIGN_OF_LIFE) {
      letter.event = this.seal.event(PING, this.setup.gm || TABLE, letter.text, now);
      return letter.event;
    }
    const stamp = Math.max(now, this.firstStamp, (this.#stamps.get(slot) ?? 0) + 1);
    this.#stamps.set(slot, stamp);
    this.setup.stamped(Math.max(...this.#stamps.values()));
    letter.event = this.seal.event(LETTER, slot, letter.text, stamp);
    return letter.event;
  }

  /** @param {string} text @param {Relay[]} relays */
  #ping(text, relays = this.relays) {
    // A relay passes one event on only once, so each is made to differ.
    this.#outbox.set(SIGN_OF_LIFE, { text: text + (Date.now() % 1000) });
    this.#lastSent = Date.now();
    for (const relay of relays) relay.post(SIGN_OF_LIFE);
  }

  #beat() {
    if (Date.now() - this.#lastSent >= QUIET_FOR) this.#ping("");
    this.#notePresence();
  }

  /** @param {string} device */
  #forgetPresence(device) {
    for (const from of [device, TABLE]) Object.assign(this.#writers.get(from) ?? {}, { heard: 0 });
  }

  sayGoodbye() {
    this.#ping(GOODBYE);
  }

  #notePresence() {
    const present = this.present.join();
    if (present === this.#wasPresent) return;
    this.#wasPresent = present;
    this.setup.changed();
  }

  /** @param {any} event @param {boolean} isStored and so no sign of life */
  #hear(event, isStored) {
    const { gm } = this.setup;
    const to =
      Array.isArray(event?.tags) && event.tags.find((/** @type {any} */ t) => t?.[0] === "d")?.[1];
    const isForUs = to === this.seal.device || (gm && to === TABLE);
    if (!isForUs || (gm && event.pubkey !== gm) || this.#known.has(event.id)) return;
    if (![LETTER, PING].includes(event.kind) || !isGenuine(event)) return;
    if (this.#known.size > 4 * MOST_WRITERS) this.#known.clear();
    this.#known.add(event.id);
    const from = to === TABLE ? TABLE : event.pubkey;
    const writer = this.#writer(from);
    if (!isStored) writer.heard = Date.now();
    if (event.kind === PING && event.content.startsWith(GOODBYE))
      this.#forgetPresence(event.pubkey);
    this.#notePresence();
    if (event.kind === PING) {
      if (event.content.startsWith(ANYONE_THERE)) this.#answerPing();
    } else if (event.created_at >= (writer.latest?.created_at ?? 0)) {
      writer.latest = event;
      this.#deliver(from);
    }
  }

  /** One answer serves all who ask at about the same time. */
  #answerPing() {
    this.#answer ??= setTimeout(
      () => {
        this.#answer = undefined;
        this.#lastAnswered = Date.now();
        this.#ping("");
      },
      Math.max(0, this.#lastAnswered + 3_000 - Date.now()),
    );
  }

  /** The one who was heard from longest ago makes room. @param {string} from */
  #writer(from) {
    const writer = this.#writers.get(from) ?? { heard: 0, allowance: new Allowance(30, 90) };
    this.#writers.delete(from);
    this.#writers.set(from, writer);
    const [oldest] = this.#writers.keys();
    if (this.#writers.size > MOST_WRITERS) this.#writers.delete(oldest);
    return writer;
  }

  /** One who writes too often is read less often, and only their latest. @param {string} from */
  #deliver(from) {
    const writer = this.#writers.get(from);
    if (!writer?.latest) return;
    clearTimeout(writer.timer);
    const wait = writer.allowance.take();
    if (wait) writer.timer = setTimeout(() => this.#deliver(from), wait);
    const text = wait ? null : this.seal.opened(from, writer.latest);
    if (text) this.setup.deliver(from, text);
  }
}
