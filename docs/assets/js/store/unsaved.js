// Changes that the browser refused to store. They live only in this page until a write succeeds.
import { ask, askFirst } from "../engine/queue.js";
import { notify, withdraw } from "../page/notices.js";
import * as database from "./database.js";
import { forget, unsaved, watchers } from "./documents.js";
import { download } from "./files.js";
import { documentJob } from "./job.js";
import { LAST_NUMBER } from "./rolls.js";

const isCampaign = (/** @type {string} */ name) => name.startsWith("campaign/");
let queued = false;

function exportEverything() {
  const request = { ask: "tool", tool: "table.backup", action: "export/everything/download" };
  const done = (/** @type {any} */ { send }) => send && download(send.name, send.text);
  ask(documentJob({ reads: new Set(), request: () => request, done }));
}

/** Take out of this page what another tab has saved its own version of since. */
async function takeOvertaken() {
  const stored = await database.read([...unsaved.keys()]).catch(() => new Map());
  const overtaken = [...unsaved].filter(
    ([name, { base }]) => name !== LAST_NUMBER && stored.has(name) && stored.get(name) !== base,
  );
  for (const [name] of overtaken) unsaved.delete(name);
  if (overtaken.length) forget(new Map(overtaken.map(([name]) => [name, null])));
  return overtaken.filter(([name]) => isCampaign(name));
}

/** The engine merges our version into theirs, before it answers any tap. */
function rejoin() {
  if (queued) return;
  queued = true;
  /** @type {Awaited<ReturnType<typeof takeOvertaken>> | undefined} */
  let ours;
  const request = async () => {
    queued = false;
    ours ??= await takeOvertaken();
    const texts = Object.fromEntries(ours.map(([name, { text }]) => [name, text]));
    return ours.length ? { ask: "rejoin", texts } : null;
  };
  const fail = () => {
    for (const [name, held] of ours ?? []) unsaved.set(name, held);
    notify("unsaved", { export: exportEverything });
  };
  askFirst(documentJob({ reads: new Set(), request, fail, writer: rejoin }));
}

watchers.add(() => {
  if (!unsaved.size) return withdraw("unsaved");
  notify("unsaved", { export: exportEverything });
  rejoin();
});

addEventListener("beforeunload", (event) => {
  if ([...unsaved.keys()].some(isCampaign)) event.preventDefault();
});
