// One cache, keyed by content hash: an unchanged file is never fetched twice, and a damaged one
// is never used. Shared by the engine's worker and the service worker.
import { namespace, root } from "../site.js";

export const open = () => caches.open(namespace);

/** @param {string} hash */
export const keyOf = (hash) => new URL(`cached/${hash}`, root).href;

/** @param {Blob} content @param {string} hash */
export async function matches(content, hash) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await content.arrayBuffer()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") === hash;
}

/**
 * @param {string} hash
 * @returns {Promise<Blob | null>} null if it is missing or damaged, or there is no cache
 */
export async function recall(hash) {
  try {
    const content = await (await (await open()).match(keyOf(hash)))?.blob();
    return content && (await matches(content, hash)) ? content : null;
  } catch {
    return null;
  }
}

/** @param {string} hash @param {Blob} content */
export const keep = async (hash, content) => (await open()).put(keyOf(hash), new Response(content));
