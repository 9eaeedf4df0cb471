// While the database fails: says so, and keeps trying it.
import { ask, isAnySetAside, takeUpAgain } from "../engine/queue.js";
import { isUp, notify, withdraw } from "../page/notices.js";
import { commit, held } from "./commit.js";
import * as database from "./database.js";
import * as documents from "./documents.js";
import { download } from "./files.js";
import { documentJob, unread } from "./job.js";
import * as local from "./local.js";

const FIRST_PAUSE = 1000;
const LONGEST_PAUSE = 15_000;
const NOTICES = ["unreadable", "unsaved", "saved_aside", "not_answering"];

let pause = FIRST_PAUSE;
let timer = 0;

function exportEverything() {
  const request = { ask: "tool", tool: "table.backup", action: "export/everything/download" };
  const done = (/** @type {any} */ { send }) => send && download(send.name, send.text);
  ask(documentJob({ reads: new Set(), request: () => request, done, makesDo: true }));
}

const isAtRisk = () => [...held].some(local.goesWithThePage);

function goOnWithout() {
  unread.isTakenForEmpty = true;
  takeUpAgain();
  report();
}

function currentNotice() {
  if (isAnySetAside()) return "unreadable";
  if (held.size) return isAtRisk() ? "unsaved" : "saved_aside";
  return database.state === "failing" ? "not_answering" : "";
}

function report() {
  const key = currentNotice();
  for (const other of NOTICES) if (other !== key) withdraw(other);
  if (!key) return;
  if (database.state !== "denied") timer ||= setTimeout(tryAgain, pause);
  if (isUp(key)) return;
  if (key === "unreadable") notify(key, { go_on_without: () => goOnWithout() });
  else notify(key, held.size ? { export: exportEverything } : {});
}

async function tryAgain() {
  clearTimeout(timer);
  pause = Math.min(2 * pause, LONGEST_PAUSE);
  if (database.state === "failing") await database.reconnect();
  else if (held.size) await commit({ writer: local.PENDING });
  clearTimeout(timer);
  // One more look after it has mended: a database that fails again at once earns a longer pause.
  timer = setTimeout(currentNotice() ? tryAgain : rest, pause);
}

function rest() {
  timer = 0;
  if (currentNotice()) tryAgain();
  else pause = FIRST_PAUSE;
}

database.watchers.add(async (news) => {
  if (news === "erased") notify("erased", { export: exportEverything });
  if (news === "working" && held.size) await commit({ writer: local.PENDING });
  if (news === "working" || news === "erased") documents.forget(null);
  if (database.state !== "failing") {
    unread.isTakenForEmpty = false;
    takeUpAgain();
  }
  report();
});
documents.watchers.add(report);
unread.watchers.add(report);

// Going away may be this page's last chance, and coming back is when Safari mends.
document.addEventListener("visibilitychange", () => currentNotice() && tryAgain());
addEventListener("beforeunload", (event) => {
  const names = [...documents.provisional.keys()];
  const isAnyCampaign = names.some((name) => name.startsWith(documents.CAMPAIGNS));
  if (isAnyCampaign && isAtRisk()) event.preventDefault();
});
