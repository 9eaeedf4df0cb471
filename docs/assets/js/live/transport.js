// Carries letters through several relays at once. Only the latest letter to each reader matters.
// It knows nothing of the page, or of what a letter says.
import { Allowance } from "./allowance.js";
import { Outbox, unpacked } from "./outbox.js";
import { Relay } from "./relay.js";
import { Rota } from "./rota.js";
import { isGenuine, LETTER, PING, Seal, TABLE } from "./sealing.js";

/** @typedef {import("./outbox.js").Sealed} Sealed */
/**
 * @typedef {object} Setup
 * @property {string} secret
 * @property {string} gm their key; empty on the GM's own device
 * @property {string[]} relays
 * @property {number} stamp the latest that this device has ever put on a letter
 * @property {(stamp: number) => void} stamped
 * @property {[string, number][]} [lastHeard] as the page before this one left it
 * @property {(from: string, text: string) => void} deliver `from` is TABLE for the GM's to all
 * @property {() => void} changed the state of a relay, or who is present
 */

const QUIET_FOR = 90_000; // then a device gives a sign of life
const PRESENT_FOR = 200_000;
const MOST_WRITERS = 100;
const ANYONE_THERE = "?";
const GOODBYE = "!";
const RECEIVED = "+";
// Slots, like each reader.
const SIGN_OF_LIFE = "ping";
const RECEIPT = "receipt";

export class Transport {
  /** @type {Map<string, import("./sealing.js").NostrEvent>} by slot */
  #pings = new Map();
  /** @type {Map<string, {latest?: Sealed, heard: number, allowance: Allowance, timer?: any}>} */
  #writers = new Map();
  /** For the GM's latest letter, if it came enclosed. @type {{stamp: number, relay: Relay} | null} */
  #owedReceipt = null;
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
    this.outbox = new Outbox(this.seal, setup);
    for (const [from, heard] of setup.lastHeard ?? []) this.#writer(from).heard = heard;
    const { gm } = setup;
    const own = { "#d": [this.seal.device], limit: MOST_WRITERS };
    /** @param {number} kind */
    const fromGm = (kind) => ({ kinds: [kind], authors: [gm], "#d": [TABLE] });
    /** @type {import("./relay.js").Owner} */
    const owner = {
      filters: gm
        ? [{ ...fromGm(LETTER), ...own }, fromGm(PING)]
        : [{ kinds: [LETTER, PING], ...own }],
      tableFilter: gm ? fromGm(LETTER) : null,
      sealed: (slot) => this.#pings.get(slot) ?? this.outbox.event(slot),
      hear: (event, isStored, relay) => this.#hear(event, isStored, relay),
      opened: (relay) => this.#ping(ANYONE_THERE, [relay]),
      changed: (relay) => this.#noteState(relay),
    };
    this.relays = setup.relays.map((address) => new Relay(address, owner));
    this.rota = new Rota(this.relays);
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

  /** @param {Record<string, string | null>} letters by reader; null once one has been confirmed */
  post(letters) {
    /** @type {[string, string][]} */
    const texts = [];
    for (const [to, text] of Object.entries(letters)) {
      if (text === null) this.outbox.drop(to);
      else texts.push([to, text]);
      if (text === null || !this.setup.gm) for (const relay of this.relays) relay.withdraw(to);
    }
    if (!texts.length) return;
    // A letter to one device alone need not go to them all, unless events are running short.
    const isForAll = TABLE in letters || texts.length > 1 || !this.#hasSpare;
    const due = this.outbox.put(texts, !this.setup.gm && isForAll);
    if (this.setup.gm || isForAll) this.#lastSent = Date.now();
    for (const to of due) this.#send(to);
  }

  /** @param {string} slot @param {Relay[]} relays */
  #send(slot, relays = this.relays) {
    for (const relay of relays) relay.post(slot);
  }

  get #hasSpare() {
    return this.relays.every((relay) => relay.state !== "open" || relay.hasSpare);
  }

  /** The GM's latest letter has been stored, so the table's event need not hold it any more. */
  giveReceipt() {
    const owed = this.#owedReceipt;
    if (this.#writers.get(this.setup.gm)?.timer) return; // it has yet to be delivered
    this.#owedReceipt = null;
    if (owed?.relay.hasSpare) this.#signal(RECEIPT, RECEIVED + owed.stamp, [owed.relay]);
  }

  /** The table's letter may have come before its key. @param {string} key */
  useTableKey(key) {
    if (key === this.seal.tableKey) return;
    this.seal.tableKey = key;
    this.#deliver(TABLE);
  }

  /** @returns {[string, number][]} when each writer gave a sign of life */
  get lastHeard() {
    return [...this.#writers].map(([from, { heard }]) => [from, heard]);
  }

  get present() {
    const lately = this.lastHeard.filter(([, heard]) => Date.now() - heard < PRESENT_FOR);
    return [...new Set(lately.map(([from]) => (from === TABLE ? this.setup.gm : from)))];
  }

  get isDelivered() {
    return this.relays.some((relay) => relay.hasAll);
  }

  /** @param {string} slot @param {string} text @param {Relay[]} relays */
  #signal(slot, text, relays) {
    const now = Math.floor(Date.now() / 1000);
    this.#pings.set(slot, this.seal.event(PING, this.setup.gm || TABLE, text, now));
    this.#send(slot, relays);
  }

  /** A relay passes one event on only once, so each is made to differ. @param {string} text */
  #ping(text, relays = this.relays) {
    this.#lastSent = Date.now();
    this.#signal(SIGN_OF_LIFE, text + (Date.now() % 1000), relays);
  }

  /** A GM who has lost a relay gives a sign by the others, in case a phone is resting one. @param {Relay} relay */
  #noteState(relay) {
    const open = this.relays.filter(({ state }) => state === "open");
    if (!this.setup.gm && !open.includes(relay) && open.length) this.#ping("", open);
    this.rota.wakeAll();
    this.setup.changed();
  }

  #beat() {
    if (Date.now() - this.#lastSent >= QUIET_FOR) this.#ping("");
    while (this.#hasSpare) {
      const asleep = this.outbox.takeOverdue();
      if (!asleep) break;
      this.#send(asleep);
    }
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

  /** @param {any} event @param {boolean} isStored and so no sign of life @param {Relay} relay */
  #hear(event, isStored, relay) {
    const { gm } = this.setup;
    const to =
      Array.isArray(event?.tags) && event.tags.find((/** @type {any} */ t) => t?.[0] === "d")?.[1];
    const isForUs = to === this.seal.device || (gm && to === TABLE);
    if (!isForUs || (gm && event.pubkey !== gm)) return;
    if (this.#known.has(event.id)) return this.rota.noteCopy(event.id, relay);
    if (![LETTER, PING].includes(event.kind) || !isGenuine(event)) return;
    if (this.#known.size > 4 * MOST_WRITERS) this.#known.clear();
    this.#known.add(event.id);
    const from = to === TABLE ? TABLE : event.pubkey;
    const { content, created_at: stamp } = event;
    if (!isStored) this.#writer(from).heard = Date.now();
    if (!isStored && gm) this.rota.noteFirst(event.id, relay);
    if (event.kind === PING) this.#hearPing(event.pubkey, content);
    else if (from !== TABLE) this.#keep(from, { stamp, cipher: content });
    else {
      const { cipher, enclosed } = unpacked(content, this.seal.device);
      if (enclosed && this.#keep(gm, enclosed)) this.#owedReceipt = { ...enclosed, relay };
      this.#keep(TABLE, { stamp, cipher });
    }
    this.#notePresence();
  }

  /** @param {string} device @param {string} text */
  #hearPing(device, text) {
    if (text.startsWith(GOODBYE)) this.#forgetPresence(device);
    if (text.startsWith(ANYONE_THERE)) this.#answerPing();
    if (text.startsWith(RECEIVED)) this.outbox.takeReceipt(device, Number(text.slice(1)));
  }

  /** @param {string} from @param {Sealed} letter @returns {boolean} whether it is news */
  #keep(from, letter) {
    const writer = this.#writer(from);
    const { stamp = 0, cipher = "" } = writer.latest ?? {};
    if (letter.stamp < stamp || letter.cipher === cipher) return false;
    writer.latest = letter;
    this.#deliver(from);
    return true;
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
    writer.timer = wait && setTimeout(() => this.#deliver(from), wait);
    const text = wait ? null : this.seal.opened(from, writer.latest.cipher);
    if (text) this.setup.deliver(from, text);
  }
}
