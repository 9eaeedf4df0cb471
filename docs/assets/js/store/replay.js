// Does again, oldest first and over whatever is stored now, the pending work that a closed page has
// left, or that could not be written before the stored texts changed.
import { askFirst } from "../engine/queue.js";
import { texts } from "../page/dom.js";
import { isUp, notify } from "../page/notices.js";
import { commit, held } from "./commit.js";
import * as documents from "./documents.js";
import { documentJob } from "./job.js";
import * as local from "./local.js";
import * as pending from "./pending.js";
import { pointerOf } from "./rolls.js";

let isBusy = false;
/** Why each change was refused, for as long as the notice is up. @type {Set<string>} */
const reasons = new Set();

/** @param {pending.Work} work @param {string} reason */
function reportRefused({ draft }, reason) {
  if (!isUp("not_redone")) reasons.clear();
  reasons.add([draft?.text, reason].filter(Boolean).join(" — "));
  notify("not_redone", {}, [...reasons].join(" "));
}

/** @param {pending.Work} work @param {pending.Change} change @param {() => void} next */
function askAgain(work, { request, campaign }, next) {
  const job = documentJob({
    reads: new Set(campaign ? [pointerOf(campaign.split("/")[0])] : []),
    kept: work.name,
    game: request.game,
    campaign,
    writer: local.PENDING,
    request: () => request,
    done({ refusal }) {
      // Typing that was never accepted says what is wrong beside its own field.
      if (refusal && (!work.draft || work.draft.accepted)) reportRefused(work, refusal);
      if (work.draft) documents.announce(new Map([[work.draft.field, null]]), local.PENDING);
      next();
    },
    fail() {
      reportRefused(work, texts.request_failed);
      next();
    },
  });
  // Another tab may have finished it, or older work may have come due again.
  const whileDue = async () => {
    const asked = await job.request();
    if (pending.nextDue()?.name === work.name) return asked;
    next();
    return null;
  };
  askFirst({ ...job, request: whileDue });
}

/** This needs no engine. @param {pending.Work} work @param {pending.Change} change */
async function storeAgain({ name }, { thrown, writes, expected }) {
  const again = { thrown, writes: new Map(writes), expected: new Map(expected) };
  const wasHolding = held.size > 0;
  const logged = await commit({ ...again, name, isKept: true, writer: local.PENDING });
  const hasGivenWay = !logged && wasHolding && !held.size; // to what was held, which is due again
  if (!held.has(name) && !hasGivenWay) pending.finish(name);
}

export function resume() {
  const work = isBusy ? undefined : pending.nextDue();
  if (!work?.change) return;
  isBusy = true;
  const next = () => {
    isBusy = false;
    resume();
  };
  if (work.change.request) return askAgain(work, work.change, next);
  const stored = storeAgain(work, work.change).then(next);
  askFirst({ request: () => stored.then(() => null), answer() {} }); // so that no tap overtakes it
}

documents.watchers.add((changes) => changes || resume());
// What another tab can't write, this one may be able to.
addEventListener("storage", ({ key }) => local.nameOf(key).startsWith(local.PENDING) && resume());
