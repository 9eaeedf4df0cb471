// Has the engine take in what version 1 stored, before it does anything else. A tab that still runs
// the old edition keeps writing there, so this is done again whenever those documents change.
import { askFirst } from "../engine/queue.js";
import { read } from "./documents.js";
import { documentJob } from "./job.js";
import * as local from "./local.js";

const TAKEN = "upgraded/";
let queued = false;

export async function isBehind() {
  const old = local
    .readFolder(local.OLD)
    .map(([name, text]) => [name.replace(local.OLD, TAKEN), text]);
  const taken = await read(old.map(([name]) => name));
  return old.some(([name, text]) => taken.get(name) !== text);
}

export function catchUp() {
  if (queued) return;
  queued = true;
  const request = async () => {
    queued = false;
    return (await isBehind()) ? { ask: "upgrade" } : null;
  };
  askFirst(documentJob({ reads: new Set(), request, writer: TAKEN }));
}

addEventListener("storage", ({ key }) => local.nameOf(key).startsWith(local.OLD) && catchUp());
document.addEventListener("visibilitychange", catchUp);
addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
