// Serves one edition of the book from the cache. The build's sw.js calls `serve` with its files.

import { root } from "../site.js";
import * as cache from "./cache.js";

/** @typedef {Record<string, string>} Files the hash of each file, by its path or full address */

/** @type {any} */
const worker = self;
const EDITIONS = cache.keyOf("editions");
/** Stored at its first use, since most readers never go live. */
const LIVE_TABLE = "/js/live/session.js";
const PARALLEL_FETCHES = 6;

/** @param {{edition: string, files: Files}} book */
export function serve({ edition, files }) {
  // A worker takes over only with its whole edition stored, so readers never get a mix.
  worker.oninstall = (/** @type {any} */ event) =>
    event.waitUntil(fill(files).then(() => worker.skipWaiting()));
  worker.onactivate = (/** @type {any} */ event) =>
    event.waitUntil(prune(files).then(() => worker.clients.claim()));
  worker.onmessage = (/** @type {any} */ event) => {
    if (event.data === "take over") return worker.skipWaiting();
    const report = (/** @type {boolean} */ complete) =>
      event.source.postMessage({ edition, complete });
    event.waitUntil(
      fill(files).then(
        () => report(true),
        () => report(false),
      ),
    );
  };
  worker.onfetch = (/** @type {any} */ event) => {
    const { method, url } = event.request;
    const path = url
      .split(/[?#]/)[0]
      .slice(root.href.length)
      .replace(/index\.html$/, "");
    // The engine's worker fetches, checks and stores the runtime itself.
    if (method !== "GET" || !url.startsWith(root.href) || path.startsWith("runtime/")) return;
    if (url.startsWith(cache.keyOf(""))) event.respondWith(asStored(event.request));
    else event.respondWith(respond(event.request, decodeURI(path), files));
  };
}

export function retire() {
  worker.oninstall = () => worker.skipWaiting();
  worker.onactivate = async () => {
    await worker.registration.unregister();
    for (const client of await worker.clients.matchAll()) client.navigate(client.url);
  };
}

/** @param {Files} files */
async function fill(files) {
  const stored = new Set((await (await cache.open()).keys()).map((request) => request.url));
  const forAll = Object.entries(files).filter(([path]) => !path.includes(LIVE_TABLE));
  const paths = new Map(forAll.map(([path, hash]) => [hash, path]));
  const missing = [...paths].filter(([hash]) => !stored.has(cache.keyOf(hash))).values();
  const fetchSome = async () => {
    for (const [hash, path] of missing) {
      const content = await (await fetch(new URL(path, root), { cache: "no-cache" })).blob();
      if (!(await cache.matches(content, hash))) throw new Error(`${path} is of another edition`);
      await cache.keep(hash, content);
    }
  };
  await Promise.all(Array.from({ length: PARALLEL_FETCHES }, fetchSome));
}

/** @returns {Promise<Files[]>} the newest first */
async function editions() {
  try {
    const stored = await (await cache.open()).match(EDITIONS);
    return stored ? [...(await stored.json())] : [];
  } catch {
    return [];
  }
}

/** Keep the edition before this one too: tabs that are still open run on it. @param {Files} files */
async function prune(files) {
  const kept = [files, ...(await editions())].slice(0, 2);
  const wanted = new Set([EDITIONS, ...kept.flatMap(Object.values).map(cache.keyOf)]);
  const store = await cache.open();
  await store.put(EDITIONS, new Response(JSON.stringify(kept)));
  const unwanted = (await store.keys()).filter((request) => !wanted.has(request.url));
  await Promise.all(unwanted.map((request) => store.delete(request)));
}

/** @param {Request} request @param {string} path @param {Files} files */
async function respond(request, path, files) {
  if (`${path}/` in files) return Response.redirect(request.url.replace(/(?=[?#]|$)/, "/"));
  const isPage = request.mode === "navigate";
  const hash = files[path] ?? (isPage ? undefined : (await editions())[1]?.[path]);
  const cached = hash && (await cache.recall(hash));
  if (cached) return new Response(cached);
  try {
    const response = await fetch(request);
    if (!hash) return response;
    const content = await response.clone().blob();
    if (await cache.matches(content, hash)) await cache.keep(hash, content).catch(() => {});
    return response;
  } catch (error) {
    const notFound = isPage && (await cache.recall(files["404.html"]));
    if (notFound) return new Response(notFound, { status: 404 });
    throw error;
  }
}

/** For a file that the engine's worker has just verified. @param {Request} request */
const asStored = async (request) => (await (await cache.open()).match(request)) ?? Response.error();
