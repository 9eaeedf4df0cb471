// What the build wrote into the page, and small helpers for working on it.
import { root } from "../site.js";

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector of an element that the template always has
 * @param {ParentNode} within
 * @returns {T}
 */
export const find = (selector, within = document) =>
  /** @type {T} */ (within.querySelector(selector));

/**
 * @type {{texts: Record<string, string>, live: boolean, games: string[], firstKey: string,
 *   looseKey: string, logLength: number, longestValue: number, drawsQr: boolean,
 *   relays: string[]}}
 */
export const settings = JSON.parse(find("#rulebook-settings").textContent ?? "");
export const { texts } = settings;
export const language = document.documentElement.lang;

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Shown in place of a result that the engine could not give. */
export const failure = () => element("p", { className: "refusal" }, texts.request_failed);

/** @param {string} html from the engine, which escapes all that readers type */
export const fragment = (html) => element("template", { innerHTML: html }).content;

/**
 * One listener serves every page that instant navigation brings, so a tap never counts twice.
 * @param {string} selector
 * @param {(target: HTMLElement) => void} handle
 */
export function onTap(selector, handle) {
  document.addEventListener("click", ({ target }) => {
    const tapped = target instanceof Element && target.closest(selector);
    if (tapped instanceof HTMLElement) handle(tapped);
  });
}

/** Empty on a page of no game. */
export const pageGame = () => document.querySelector("rule-page")?.getAttribute("data-game") ?? "";

/** Whether the book's own service worker, and not some other site's, answers this page. */
export function isServedFromCache() {
  try {
    return navigator.serviceWorker.controller?.scriptURL === new URL("sw.js", root).href;
  } catch {
    return false;
  }
}
