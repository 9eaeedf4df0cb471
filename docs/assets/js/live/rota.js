// Every relay brings a phone the same events to the table, which are most of its traffic. So while
// two are seen to bring them, the third rests from that, and passes on only the GM's other events.

/** @typedef {import("./relay.js").Relay} Relay */

const ENOUGH = 2;
const COPIES_WITHIN = 1_000;

export class Rota {
  /** Who has brought each of the latest events, the quickest first. @type {Map<string, Set<Relay>>} */
  #bringers = new Map();

  /** @param {Relay[]} relays */
  constructor(relays) {
    this.relays = relays;
  }

  /** @param {string} id of a new event from the GM @param {Relay} relay */
  noteFirst(id, relay) {
    const bringers = new Set([relay]);
    this.#bringers.set(id, bringers);
    setTimeout(() => {
      this.#bringers.delete(id);
      const working = [...bringers].filter((each) => !each.isResting);
      if (working.length < ENOUGH) this.wakeAll();
      for (const spare of working.slice(ENOUGH)) spare.rest();
    }, COPIES_WITHIN);
  }

  /** @param {string} id @param {Relay} relay */
  noteCopy(id, relay) {
    this.#bringers.get(id)?.add(relay);
  }

  wakeAll() {
    for (const bringers of this.#bringers.values()) bringers.clear();
    for (const relay of this.relays) relay.wake();
  }
}
