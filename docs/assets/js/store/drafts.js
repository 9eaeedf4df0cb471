// Typing is stored before the engine hears of it, and stays until it is saved, mended or dropped.
import { askFirst } from "../engine/queue.js";
import { onTap } from "../page/dom.js";
import * as documents from "./documents.js";
import { documentJob } from "./job.js";
import * as local from "./local.js";
import { openKey, pointerOf } from "./rolls.js";

/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {string} base what the field held before, which `+5` adds to
 * @property {string} visit
 * @property {string} tool
 * @property {string} action
 * @property {string} campaign
 * @property {boolean} [refused]
 */

const { DRAFTS } = local;

/** @param {string} name @param {Draft} draft */
export const keep = (name, draft) => local.write(name, JSON.stringify(draft));

/** @param {Draft} draft @returns {Record<string, string>} as the values of a request */
export const valuesOf = ({ action, text, base, visit, campaign }) => ({
  [action]: text,
  base,
  visit,
  campaign,
});

/** @param {string} name @param {Draft} draft @param {boolean} accepted */
export function settle(name, draft, accepted) {
  if (local.read(name) !== JSON.stringify(draft)) return; // typed on since
  if (accepted) local.write(name, null);
  else keep(name, { ...draft, refused: true });
}

/** @param {string} name @param {string} text */
function finish(name, text) {
  /** @type {Draft} */
  const draft = JSON.parse(text);
  if (draft.refused) return;
  const [game] = draft.campaign.split("/");
  const request = async () => {
    const stored = await documents.read([pointerOf(game)]);
    const isOpen = openKey(game, (own) => stored.get(own)) === draft.campaign;
    if (!isOpen || local.read(name) !== text) return null;
    return { ask: "tool", tool: draft.tool, game, action: draft.action, values: valuesOf(draft) };
  };
  /** @param {{accepted: boolean}} reply */
  const done = ({ accepted }) => settle(name, draft, accepted);
  askFirst(documentJob({ reads: new Set(), request, done, writer: DRAFTS }));
}

/** Typing that the engine never answered: the page was closed, or the engine was dead. */
export function finishUnanswered() {
  for (const [name, text] of local.readFolder(DRAFTS)) {
    try {
      finish(name, text);
    } catch {
      local.write(name, null); // not a draft
    }
  }
}

documents.watchers.add((changes, writer) => {
  const switched = [...(changes?.keys() ?? [])].some((name) => name.startsWith(pointerOf("")));
  if (switched && writer) finishUnanswered();
});

onTap("[data-drop]", ({ dataset }) => {
  const name = dataset.drop ?? "";
  local.write(name, null);
  documents.announce(new Map([[name, null]]));
});
