// One campaign's live table in this tab: takes letters to the engine, and its letters to the relays.
// The build makes this a file of its own, so it shares no module with the page but through `Page`.
import { newSecret } from "./sealing.js";
import { Transport } from "./transport.js";

/** @typedef {import("./start.js").Page} Page */

const TRIES_AGAIN_AFTER = 4_000;
const SLEPT_AFTER = 3_000; // hidden for so long, its sockets may be dead

export class Session {
  /** @type {Transport | null} */
  #transport = null;
  #listensTo = "";
  /** @type {Map<string, string>} */
  #inbox = new Map();
  /** The documents that its letters are written from. @type {Set<string>} */
  reads = new Set();
  #isFresh = true;
  #isDue = false;
  #hasFailed = false;
  #isClosed = false;
  #isEnding = false;
  #hiddenAt = 0;
  #timer = 0;
  #events = new AbortController();

  /** @param {Page} page @param {string} key of the campaign */
  constructor(page, key) {
    this.page = page;
    this.key = key;
    const { signal } = this.#events;
    const reconnect = () => this.#transport?.reconnect();
    addEventListener("online", reconnect, { signal });
    addEventListener("pagehide", () => this.#leave(), { signal });
    addEventListener("pageshow", ({ persisted }) => persisted && reconnect(), { signal });
    document.addEventListener("visibilitychange", () => this.#onVisibility(), { signal });
    this.exchange();
  }

  /** The next page must know at once who is here, or a GM's first tap would roll for them. */
  #leave() {
    this.#transport?.sayGoodbye();
    if (this.#transport) this.page.noteHeard(this.key, this.#transport.lastHeard);
  }

  #onVisibility() {
    if (document.hidden) this.#hiddenAt = Date.now();
    else if (Date.now() - this.#hiddenAt > SLEPT_AFTER || this.state !== "live") {
      this.#transport?.reconnect();
    }
  }

  close() {
    this.#isClosed = true;
    this.#events.abort();
    clearTimeout(this.#timer);
    this.#transport?.close();
    this.page.changed();
  }

  get state() {
    const states = this.#transport?.relays.map(({ state }) => state) ?? ["connecting"];
    if (this.#isClosed) return "off";
    return states.includes("open") ? "live" : states.includes("connecting") ? "connecting" : "cut";
  }

  /** A round of letters, as soon as no tap is waiting. */
  exchange() {
    if (this.#isDue || this.#isClosed) return;
    this.#isDue = true;
    /** @type {Map<string, string>} */
    let brought = new Map();
    let secret = "";
    const request = async () => {
      this.#isDue = false;
      if (this.#isClosed) return null;
      if (this.page.isTyping()) return this.#later(500);
      secret = await this.page.secret(this.key, newSecret);
      if (this.#transport && secret !== this.#transport.setup.secret) this.#hangUp();
      brought = new Map([...this.#inbox].slice(0, this.#hasFailed ? 1 : undefined));
      return { key: this.key, inbox: Object.fromEntries(brought), ...this.#news() };
    };
    const done = (/** @type {any} */ reply) => this.#carry(reply, brought, secret);
    // A letter that the engine fails at must not hold up the others, so they then go one by one.
    const fail = () => {
      if (this.#hasFailed) for (const from of brought.keys()) this.#inbox.delete(from);
      this.#hasFailed = true;
      this.#later();
    };
    this.page.ask(this.key, this.reads, request, done, fail);
  }

  #hangUp() {
    this.#transport?.close();
    this.#transport = null;
    this.#listensTo = "";
    this.#inbox.clear();
    this.#isFresh = true;
  }

  #later(delay = TRIES_AGAIN_AFTER) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.exchange(), delay);
    return null;
  }

  #news() {
    const own = this.#transport;
    const relays = Object.fromEntries(own?.relays.map((r) => [r.address, r.state]) ?? []);
    const reach = { device: own?.seal.device ?? "", relays, present: own?.present ?? [] };
    return { reach, is_fresh: this.#isFresh, is_delivered: this.#isEnding && !!own?.isDelivered };
  }

  /** @param {any} reply @param {Map<string, string>} brought @param {string} secret */
  #carry({ listen, outbox, unfinished, reads, ...reply }, brought, secret) {
    if (this.#isClosed) return;
    if (!listen) return this.close();
    this.reads = new Set(reads);
    for (const [from, text] of brought) {
      if (this.#inbox.get(from) === text && !unfinished.includes(from)) this.#inbox.delete(from);
    }
    const isStale = this.#transport && this.#listensTo !== `${listen.gm} ${listen.relays}`;
    if (isStale) {
      this.#hangUp();
      return this.exchange();
    }
    const transport = this.#transport ?? this.#connect(listen, secret);
    this.#isFresh = false;
    this.#isEnding = !!reply.is_ending;
    transport.useTableKey(listen.table_key);
    transport.post(outbox);
    if (reply.is_understood && !this.#inbox.has(listen.gm)) transport.giveReceipt();
    const isAnyUnread = [...this.#inbox.keys()].some((from) => !brought.has(from));
    this.#hasFailed &&= isAnyUnread;
    if (reply.has_more || isAnyUnread) this.exchange();
    else if (unfinished.length || this.#isEnding) this.#later();
  }

  /** @param {{gm: string, relays: string[]}} listen @param {string} secret */
  #connect({ gm, relays }, secret) {
    const changed = () => {
      this.page.changed();
      this.exchange();
    };
    this.#listensTo = `${gm} ${relays}`;
    this.#transport = new Transport({
      secret,
      gm,
      relays: relays.length ? relays : this.page.relays,
      ...this.page.stamps(this.key),
      lastHeard: this.page.takeHeard(this.key),
      deliver: (from, text) => {
        this.#inbox.set(from, text);
        this.exchange();
      },
      changed,
    });
    changed();
    return this.#transport;
  }
}
