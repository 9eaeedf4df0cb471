// Has the service worker store the whole book, once the engine no longer needs the connection.
import * as engine from "../engine/lifetime.js";
import { edition, root } from "../site.js";
import * as local from "../store/local.js";
import { onTap, settings } from "./dom.js";
import { notify, withdraw } from "./notices.js";

const OFFERED = "offline-offered";
const html = document.documentElement;

/** @param {boolean} ready */
function show(ready) {
  html.dataset.offline = ready ? "ready" : "failed";
}

/** The answer comes as a message; the worker first replaces anything that was evicted. */
const askToFill = () => navigator.serviceWorker.controller?.postMessage("fill");

/**
 * A new edition that is stored whole can stay waiting in Chromium, so it is asked again.
 * @param {ServiceWorkerRegistration} registration
 */
function urgeHandover(registration) {
  const { installing, waiting } = registration;
  if (!installing && !waiting) return;
  setTimeout(() => {
    if (waiting?.state === "installed") waiting.postMessage("take over");
    urgeHandover(registration);
  }, 2000);
}

async function register() {
  try {
    const registration = await navigator.serviceWorker.register(new URL("sw.js", root), {
      type: "module",
    });
    const { installing, active } = registration;
    installing?.addEventListener("statechange", () => {
      if (installing.state === "redundant" && !registration.active) show(false);
    });
    active?.postMessage("fill");
    if (active) await registration.update().catch(() => {}); // no signal is no failure here
    urgeHandover(registration);
  } catch {
    if (navigator.serviceWorker.controller) askToFill();
    else show(false);
  }
}

function onceReady() {
  if (engine.status.state !== "ready") return;
  engine.watchers.delete(onceReady);
  register();
  addEventListener("online", register);
  // An installed app can stay open for weeks, and would never see a deploy.
  document.addEventListener("visibilitychange", () => document.hidden || register());
}

/** The engine is most of the download, and its start leads to the rest. */
function store() {
  if (engine.status.state === "ready") register();
  else if (engine.status.state === "idle") engine.start();
  else engine.retry();
}
onTap("[data-store-offline]", store);

/** With Data Saver on nothing is fetched unasked, so the footer asks, and one notice. */
export function offerToStore() {
  if (!engine.watchers.has(onceReady) || engine.status.state !== "idle") return;
  html.dataset.offline = "offered";
  engine.watchers.add(function follow() {
    withdraw("offline_offer");
    html.dataset.offline = engine.status.state === "failed" ? "failed" : "storing";
    if (engine.status.state === "ready") engine.watchers.delete(follow);
  });
  if (!local.read(OFFERED)) notify("offline_offer", { store_offline: store });
  local.write(OFFERED, "yes");
}

try {
  navigator.serviceWorker.addEventListener("controllerchange", askToFill);
  navigator.serviceWorker.addEventListener("message", ({ data }) => {
    show(data.complete);
    if (data.edition !== edition) notify("new_edition", { reload: () => location.reload() });
  });
  if (!settings.live) engine.watchers.add(onceReady);
} catch {
  // Plain HTTP, or storage denied: there is no service worker, and the book works online.
}
