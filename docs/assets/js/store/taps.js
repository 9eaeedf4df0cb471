// A tap that changes a table is stored until it is answered, so that closing the page in between
// does not lose it. store/job.js sees to it that it is applied once.
import { askFirst } from "../engine/queue.js";
import { documentJob } from "./job.js";
import * as local from "./local.js";

const { TAPS } = local;

/** @param {string} tap @param {object} request @returns {() => void} for when it is answered */
export function keep(tap, request) {
  const name = `${TAPS}${Date.now()}/${tap}`;
  local.write(name, JSON.stringify(request));
  return () => local.write(name, null);
}

export function finishUnanswered() {
  for (const [name, text] of local.readFolder(TAPS).sort()) {
    const drop = () => local.write(name, null);
    try {
      const asked = JSON.parse(text);
      const work = { reads: new Set(), request: () => asked, game: asked.game, writer: TAPS };
      askFirst(documentJob({ ...work, once: name.split("/").at(-1), done: drop, fail: drop }));
    } catch {
      drop();
    }
  }
}
