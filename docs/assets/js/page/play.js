// What the screens for play ask of the device: sharing, keys, a lit screen, and where to reopen.
import { copy } from "../store/files.js";
import { isInstalled } from "../store/keeping.js";
import * as local from "../store/local.js";
import { find, onTap } from "./dom.js";

onTap("[data-copy-text]", ({ dataset }) => copy(Promise.resolve(dataset.copyText ?? ""), "copied"));
onTap("[data-share-text]", ({ dataset: { shareText: text = "" } }) => {
  const instead = () => copy(Promise.resolve(text), "copied");
  if (!navigator.share) instead();
  else
    navigator
      .share({ text })
      .catch((error) => (error.name === "AbortError" ? undefined : instead()));
});

addEventListener("keydown", (event) => {
  const target = event.target instanceof Element ? event.target : null;
  const isTyping = target?.closest("input:not([type=checkbox]), textarea");
  const closes = event.key === "Escape";
  const isStray = isTyping?.closest("[data-letters-are-keys]") && /^\p{L}$/u.test(event.key);
  const isBusy = (isTyping && !closes && !isStray) || document.querySelector("dialog[open]");
  if (isBusy || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  // By its place too, so that the keys work in a Russian layout.
  const keys = [
    closes ? "x" : event.key,
    /^[\x20-\x7e]$/.test(event.key) ? "" : event.code.replace("Key", ""),
  ];
  const button = [...document.querySelectorAll("button[data-key]")].find(
    (each) =>
      each.getClientRects().length &&
      keys.some((key) => key.toLowerCase() === each.getAttribute("data-key")?.toLowerCase()),
  );
  if (!(button instanceof HTMLElement)) return;
  event.preventDefault();
  if (!isStray) button.focus({ preventScroll: true }); // else the next roll is typed there too
  button.click();
});

const html = document.documentElement;
/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;

/** The browser lets go of the lock whenever the page is hidden. */
export function syncWakeLock() {
  const wanted = local.read("awake") === "on";
  html.dataset.awake = navigator.wakeLock ? String(wanted) : "never";
  for (const button of document.querySelectorAll("[data-keep-awake]")) {
    button.setAttribute("aria-pressed", String(wanted));
  }
  const needed = wanted && !document.hidden && document.querySelector("rule-page.play");
  if (needed) lock ??= navigator.wakeLock?.request("screen").catch(() => null);
  else lock?.then((held) => held?.release());
  if (!needed) lock = null;
}

onTap("[data-keep-awake]", () => {
  local.write("awake", local.read("awake") === "on" ? null : "on");
  syncWakeLock();
});
document.addEventListener("visibilitychange", syncWakeLock);

/** @param {HTMLElement} page */
export function notePage(page) {
  const isPlayed = page.matches(".play") && !page.querySelector("[data-players-only]");
  if (isPlayed) local.write("last-played", location.pathname);
  syncWakeLock();
}

/** The installed app starts at the home page, and goes on to where the reader last played. */
export function resumePlay() {
  const last = local.read("last-played");
  const isLaunch = !document.referrer && history.length === 1 && !location.search;
  if (isInstalled && last && isLaunch && find("rule-page")?.matches(".home"))
    location.replace(last);
}
