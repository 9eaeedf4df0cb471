// Browsers erase storage. Ask them not to; on an iPhone only an installed book is spared.
import { isApple, isInstalled } from "../page/device.js";
import { find, pageGame, settings } from "../page/dom.js";
import { notify, withdraw } from "../page/notices.js";
import { read } from "./documents.js";
import * as local from "./local.js";
import { pointerOf } from "./rolls.js";

const OFFER_AGAIN_AFTER = 24 * 60 * 60 * 1000;
let asked = false;

/** @param {string} key of the notice @param {string} caption of the way to the backup tool */
function offer(key, caption) {
  if (Date.now() - Number(local.read(`offered-${key}`)) < OFFER_AGAIN_AFTER) return;
  local.write(`offered-${key}`, String(Date.now()));
  const game = settings.games.includes(pageGame()) ? pageGame() : settings.games.at(-1);
  const home = /** @type {HTMLAnchorElement} */ (find(".brand")).href;
  notify(key, {
    [caption]: () => {
      withdraw(key);
      location.assign(new URL(`${game}/table/#moving`, home));
    },
  });
}

/** A character has just been saved. */
export function protect() {
  if (asked) return;
  asked = true;
  navigator.storage?.persist().catch(() => {});
  if (isApple && !isInstalled) offer("install", "how_to_install");
}

/** An app on an iPhone's Home Screen starts with storage of its own, which is empty. */
export async function welcome() {
  if (!(isApple && isInstalled) || local.read("offered-bring_along")) return;
  const stored = await read(settings.games.map(pointerOf));
  if (![...stored.values()].some(Boolean)) offer("bring_along", "how_to_bring");
}
