// A formula in the text, or a die in the tray, is a button.
import * as engine from "../engine/lifetime.js";
import { ask } from "../engine/queue.js";
import { commit } from "../store/commit.js";
import { newTap } from "../store/pending.js";
import { failure, find, fragment, onTap, pageGame } from "./dom.js";
import * as log from "./log.js";
import { pick, tables } from "./outcomes.js";
import * as toast from "./toast.js";

onTap("button[data-roll]", async (button) => {
  const formula = button.dataset.roll ?? "";
  const tool = button.closest("rule-tool");
  const game = pageGame();

  /** @param {Node[]} content */
  const show = (...content) => {
    toast.countWaiting(-1);
    button.ariaBusy = null;
    (tool?.isConnected ? find("output", tool) : toast.output).replaceChildren(...content);
  };
  /** @param {import("../store/rolls.js").Roll[]} rolls */
  const record = async (rolls) => {
    const logged = (await commit({ thrown: { rolls, tap: newTap(), game } })) ?? [];
    log.showNew(logged, rolls);
    show(log.stamp(logged[0][1]), ...rolls.map(({ html }) => fragment(html)));
  };

  toast.countWaiting(1);
  button.ariaBusy = "true";
  const outcomes = engine.status.state !== "ready" && (await tables)[formula];
  if (outcomes && engine.status.state !== "ready") {
    await record([pick(outcomes)]);
    engine.start();
    return;
  }
  ask({
    request: () => ({ ask: "roll", formula }),
    answer: ({ rolls }) => record(rolls),
    fail: () => show(failure()),
  });
});
