// Get one verified runtime file: from the cache, else the CDN, else the site's own copy.

import { root } from "../site.js";
import { Watchdog } from "../watchdog.js";
import * as cache from "./cache.js";

/** @typedef {{hash: string, size: number, type: string, packed: boolean, cdn: string | null, own: string | null}} RuntimeFile */

const SILENCE_BEFORE_FALLBACK = 2500;
const SILENCE_BEFORE_GIVING_UP = 15_000;

/** Its message is the cause that the page names. */
export class StartFailure extends Error {}

/**
 * @param {RuntimeFile} file
 * @param {(bytes: number) => void} report how much of the file is here
 */
export async function obtain(file, report) {
  const cached = await cache.recall(file.hash);
  if (cached) {
    report(file.size);
    return { content: cached, wasCached: true };
  }
  // Plain HTTP has no crypto.subtle, and bytes that can't be checked come only from our own site.
  const sources = [isSecureContext && file.cdn, file.own].filter((url) => typeof url === "string");
  let cause = "insecure";
  for (const url of sources) {
    const silence = url === sources.at(-1) ? SILENCE_BEFORE_GIVING_UP : SILENCE_BEFORE_FALLBACK;
    const content = await fetchWhileMoving(url, file, silence, report).catch(() => null);
    if (
      content?.size === file.size &&
      (!isSecureContext || (await cache.matches(content, file.hash)))
    ) {
      await cache.keep(file.hash, content).catch(() => {}); // a full disk costs only the next start
      return { content, wasCached: false };
    }
    cause = content ? "damaged" : "download";
  }
  throw new StartFailure(cause);
}

/**
 * @param {string} url
 * @param {RuntimeFile} file
 * @param {number} silence how long to wait for the next byte, in milliseconds
 * @param {(bytes: number) => void} report
 */
async function fetchWhileMoving(url, { size, type }, silence, report) {
  const stop = new AbortController();
  const watchdog = new Watchdog(() => stop.abort());
  watchdog.expectNews(silence);
  try {
    // Bypassing the HTTP cache means that a retry can't be handed the same bad bytes.
    const response = await fetch(new URL(url, root), { signal: stop.signal, cache: "no-store" });
    if (!response.ok || !response.body) return null;
    const reader = response.body.getReader();
    const chunks = [];
    for (let bytes = 0; bytes <= size; ) {
      watchdog.expectNews(silence);
      const { value } = await reader.read();
      if (!value) break;
      chunks.push(value);
      bytes += value.length;
      report(bytes);
    }
    return new Blob(chunks, { type });
  } finally {
    watchdog.stop();
    stop.abort();
  }
}
