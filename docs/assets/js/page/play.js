// What the screens for play ask of the device: sharing, a lit screen, and where to reopen.
import { copy } from "../store/files.js";
import * as local from "../store/local.js";
import { isInstalled } from "./device.js";
import { find, onTap } from "./dom.js";
import "./keys.js";

onTap("[data-copy-text]", ({ dataset }) => copy(Promise.resolve(dataset.copyText ?? ""), "copied"));
onTap("[data-share-text]", ({ dataset: { shareText: text = "" } }) => {
  const instead = () => copy(Promise.resolve(text), "copied");
  if (!navigator.share) instead();
  else
    navigator
      .share({ text })
      .catch((error) => (error.name === "AbortError" ? undefined : instead()));
});

const html = document.documentElement;
/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;

/** Safari gives a page its first lock only after a tap, and any browser may take one back. */
function requestLock() {
  const askAtNextTap = () => {
    if (lock !== asked) return null;
    lock = null;
    addEventListener("click", syncWakeLock, { once: true, capture: true });
    return null;
  };
  /** @type {Promise<WakeLockSentinel | null>} */
  const asked = navigator.wakeLock
    ?.request("screen")
    .then((held) => Object.assign(held, { onrelease: askAtNextTap }), askAtNextTap);
  return asked;
}

/** The browser lets go of the lock whenever the page is hidden. */
export function syncWakeLock() {
  const wanted = local.read("awake") === "on";
  html.dataset.awake = navigator.wakeLock ? String(wanted) : "never";
  for (const button of document.querySelectorAll("[data-keep-awake]")) {
    button.setAttribute("aria-pressed", String(wanted));
  }
  const needed = wanted && !document.hidden && document.querySelector("rule-page.play");
  if (needed) lock ??= requestLock();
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
  html.toggleAttribute("data-play", page.matches(".play"));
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
