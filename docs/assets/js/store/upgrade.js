// Has the engine take in what earlier editions stored, before it does anything else. A tab that
// still runs one keeps writing there, so this is done again whenever those documents change.
import { askFirst } from "../engine/queue.js";
import { awaitsUpgrade, VERSION_2, watchers } from "./documents.js";
import { documentJob } from "./job.js";
import * as local from "./local.js";

let queued = false;

export function catchUp() {
  if (queued) return;
  queued = true;
  const request = async () => {
    queued = false;
    return (await awaitsUpgrade()) ? { ask: "upgrade" } : null;
  };
  askFirst(documentJob({ reads: new Set(), request, writer: local.OLD }));
}

addEventListener("storage", ({ key }) => local.nameOf(key).startsWith(local.OLD) && catchUp());
document.addEventListener("visibilitychange", catchUp);
addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
watchers.add((changes) => {
  if ([...(changes?.keys() ?? [])].some((name) => name.startsWith(VERSION_2))) catchUp();
});
