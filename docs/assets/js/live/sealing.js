// Letters as Nostr events: signed by their writer, and encrypted with NIP-44 for their reader.
import * as nip44 from "nostr-tools/nip44";
import { finalizeEvent, generateSecretKey, getPublicKey, verifyEvent } from "nostr-tools/pure";
import { bytesToHex, hexToBytes } from "nostr-tools/utils";

/** @typedef {import("nostr-tools/pure").Event} NostrEvent */

/** Addressable: a relay keeps the latest from one writer to one reader. */
export const LETTER = 31_720;
/** Ephemeral: a sign of life or a receipt, which a relay passes on and doesn't keep. */
export const PING = 21_720;
/** In place of a reader's key: everyone who has the table's key. */
export const TABLE = "table";
const KEPT_FOR = 7 * 24 * 3600;

export const newSecret = () => bytesToHex(generateSecretKey());

export class Seal {
  #secret;
  /** @type {Map<string, Uint8Array>} */
  #shared = new Map();
  tableKey = "";

  /** @param {string} secret */
  constructor(secret) {
    this.#secret = hexToBytes(secret);
    this.device = getPublicKey(this.#secret);
  }

  /** @param {string} other a device, or TABLE */
  #keyWith(other) {
    if (other === TABLE) return hexToBytes(this.tableKey);
    const key = this.#shared.get(other) ?? nip44.getConversationKey(this.#secret, other);
    if (this.#shared.size < 256) this.#shared.set(other, key);
    return key;
  }

  /** @param {number} kind @param {string} to @param {string} content @param {number} stamp seconds */
  event(kind, to, content, stamp) {
    const tags = [["d", to], ...(kind === LETTER ? [["expiration", `${stamp + KEPT_FOR}`]] : [])];
    return finalizeEvent({ kind, tags, content, created_at: stamp }, this.#secret);
  }

  /** @param {string} other @param {string} text */
  closed(other, text) {
    return nip44.encrypt(text, this.#keyWith(other));
  }

  /** @param {string} other @param {string} cipher @returns {string | null} */
  opened(other, cipher) {
    try {
      return nip44.decrypt(cipher, this.#keyWith(other));
    } catch {
      return null; // of another table key, or not for us
    }
  }
}

/** @param {any} event from a relay @returns {event is NostrEvent} */
export function isGenuine(event) {
  try {
    return verifyEvent(event);
  } catch {
    return false;
  }
}
