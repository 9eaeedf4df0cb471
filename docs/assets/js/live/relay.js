// One connection to one relay. It is trusted with nothing: not to answer, to keep or to tell the truth.
import { Allowance } from "./allowance.js";
import { LETTER } from "./sealing.js";

/** @typedef {import("./sealing.js").NostrEvent} NostrEvent */
/** @typedef {"connecting" | "open" | "unreachable" | "stalled" | "refusing" | "forgetful"} Line */
/**
 * @typedef {object} Owner
 * @property {object[]} filters what to listen for
 * @property {object | null} tableFilter and also, unless this relay is resting
 * @property {(slot: string) => NostrEvent | undefined} sealed the latest event for a slot
 * @property {(event: any, isStored: boolean, relay: Relay) => void} hear
 * @property {(relay: Relay) => void} opened
 * @property {(relay: Relay) => void} changed
 */

const LONGEST_FRAME = 70_000;
const ANSWERS_WITHIN = 5_000;
const PROBED_AFTER = 25_000; // of silence: a socket on iOS dies with no close event
const READ_BACK_AFTER = 3_000;
const LONGEST_PAUSE = 30_000;

export class Relay {
  /** @type {Line} */
  state = "connecting";
  /** @type {WebSocket | null} */
  #socket = null;
  #isListening = false;
  /** @type {"resting" | "catching up" | "following"} what it does about the table's events */
  #table = "catching up";
  /** Slots to send, the longest waiting first. @type {Set<string>} */
  #due = new Set();
  /** The ids of letters that were sent and are yet to be read back. @type {Map<string, string>} */
  #unsure = new Map();
  /** @type {Set<string>} */
  #soughtBack = new Set();
  /** Together at most 60 in any minute, which is a stock relay's limit. */
  #sending = new Allowance(15, 45);
  #hearing = new Allowance(600, 2_400);
  /** @type {Map<string, ReturnType<typeof setTimeout>>} */
  #timers = new Map();
  #failures = 0;

  /** @param {string} address @param {Owner} owner */
  constructor(address, owner) {
    this.address = address;
    this.owner = owner;
  }

  connect() {
    this.close();
    for (const slot of this.#unsure.keys()) this.#due.add(slot);
    try {
      this.#socket = new WebSocket(this.address);
    } catch {
      return this.#fail("unreachable");
    }
    this.#after("answer", ANSWERS_WITHIN, () => this.#fail("unreachable"));
    this.#socket.onopen = () => {
      this.#cancel("answer");
      this.#say("REQ", "listen", ...this.owner.filters);
      this.#followTable();
    };
    this.#socket.onclose = () => this.#fail("unreachable");
    this.#socket.onmessage = ({ data }) => this.#receive(data);
  }

  close() {
    for (const name of [...this.#timers.keys()]) this.#cancel(name);
    if (this.#socket) {
      Object.assign(this.#socket, { onopen: null, onclose: null, onmessage: null }).close();
    }
    this.#socket = null;
    this.#isListening = false;
    this.#table = "catching up";
  }

  #followTable() {
    this.#table = "catching up";
    if (this.owner.tableFilter) this.#say("REQ", "table", this.owner.tableFilter);
  }

  get isResting() {
    return this.#table === "resting";
  }

  rest() {
    if (this.#table !== "following") return;
    this.#table = "resting";
    this.#socket?.send('["CLOSE","table"]');
  }

  wake() {
    if (this.isResting) this.#followTable();
  }

  get hasSpare() {
    return !this.#due.size && this.#sending.isAmple;
  }

  /** @param {string} slot whose latest event is to be sent */
  post(slot) {
    this.#due.add(slot);
    this.#flush();
  }

  /** @param {string} slot */
  withdraw(slot) {
    this.#due.delete(slot);
    this.#unsure.delete(slot);
  }

  get hasAll() {
    return this.#isListening && !this.#due.size && !this.#unsure.size;
  }

  /** @param {string} name @param {number} delay @param {() => void} work unless it is due already */
  #after(name, delay, work) {
    if (this.#timers.has(name)) return;
    const timer = setTimeout(() => this.#timers.delete(name) && work(), delay);
    this.#timers.set(name, timer);
  }

  /** @param {string} name */
  #cancel(name) {
    clearTimeout(this.#timers.get(name));
    this.#timers.delete(name);
  }

  /** @param {Line} state */
  #become(state) {
    if (state === this.state) return;
    this.state = state;
    this.owner.changed(this);
  }

  /** @param {Line} state */
  #fail(state) {
    this.close();
    this.#after("retry", Math.min(LONGEST_PAUSE, 500 * 2 ** this.#failures++), () =>
      this.connect(),
    );
    this.#become(state);
  }

  /** @param {unknown[]} message which the relay must answer */
  #say(...message) {
    this.#socket?.send(JSON.stringify(message));
    this.#after("answer", ANSWERS_WITHIN, () => this.#fail("stalled"));
  }

  #flush() {
    for (const slot of this.#isListening ? this.#due : []) {
      const wait = this.#sending.take();
      if (wait) return this.#after("flush", wait, () => this.#flush());
      this.#due.delete(slot);
      const event = this.owner.sealed(slot);
      if (!event) continue;
      this.#say("EVENT", event);
      if (event.kind !== LETTER) continue;
      this.#unsure.set(slot, event.id);
      this.#after("read back", READ_BACK_AFTER, () => this.#readBack());
    }
  }

  /** An OK does not prove that it was kept. With nothing to ask for, this is a probe. */
  #readBack() {
    this.#soughtBack = new Set(this.#unsure.values());
    const wanted = this.#soughtBack.size
      ? { ids: [...this.#soughtBack] }
      : { ids: ["0".repeat(64)] };
    this.#say("REQ", "back", wanted);
  }

  #finishReadingBack() {
    this.#socket?.send('["CLOSE","back"]');
    if ([...this.#unsure.values()].some((id) => this.#soughtBack.has(id))) {
      return this.#fail("forgetful");
    }
    this.#failures = 0;
    this.#become("open");
  }

  /** @param {unknown} data */
  #receive(data) {
    if (this.#hearing.take()) return this.#fail("refusing");
    const [type, subject, content] = parsed(data);
    this.#cancel("answer");
    this.#cancel("probe");
    this.#after("probe", PROBED_AFTER, () => this.#readBack());
    // A relay may itself close a request for particular events, once it has answered.
    const isTables = subject === "table" && !this.isResting;
    const isRefusal =
      type === "OK" ? content !== true : type === "CLOSED" && (subject === "listen" || isTables);
    const isStored = subject === "table" ? this.#table !== "following" : !this.#isListening;
    if (isRefusal) this.#fail("refusing");
    else if (type === "EVENT" && subject !== "back") this.owner.hear(content, isStored, this);
    else if (type === "EVENT") this.#noteKept(content?.id);
    else if (type === "EOSE" && subject === "back") this.#finishReadingBack();
    else if (type === "EOSE" && isTables) this.#table = "following";
    else if (type === "EOSE" && !this.#isListening) this.#beginListening();
    if (this.#socket && !this.#isListening) {
      this.#after("answer", ANSWERS_WITHIN, () => this.#fail("stalled"));
    }
  }

  /** @param {unknown} id */
  #noteKept(id) {
    for (const [slot, own] of this.#unsure) if (own === id) this.#unsure.delete(slot);
  }

  /** One that has refused or lost a letter is not called open until it has kept one. */
  #beginListening() {
    this.#isListening = true;
    const isDoubted = this.#due.size > 0 && ["refusing", "forgetful"].includes(this.state);
    if (!isDoubted) this.#become("open");
    this.owner.opened(this);
    this.#flush();
  }
}

/** @param {unknown} data @returns {any[]} */
function parsed(data) {
  try {
    const message = typeof data === "string" && data.length <= LONGEST_FRAME && JSON.parse(data);
    return Array.isArray(message) ? message : [];
  } catch {
    return [];
  }
}
