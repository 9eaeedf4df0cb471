// A formula in the text, or a die in the tray, is a button.
import * as engine from "../engine/lifetime.js";
import { ask } from "../engine/queue.js";
import { failure, find, fragment, newTap, onTap } from "./dom.js";
import * as log from "./log.js";
import { pick, tables } from "./outcomes.js";
import * as toast from "./toast.js";

onTap("button[data-roll]", async (button) => {
  const formula = button.dataset.roll ?? "";
  const tool = button.closest("rule-tool");

  /** @param {Node[]} content */
  const show = (...content) => {
    toast.countWaiting(-1);
    button.ariaBusy = null;
    (tool?.isConnected ? find("output", tool) : toast.output).replaceChildren(...content);
  };
  /** @param {import("./log.js").Roll} roll */
  const record = (roll) => {
    const entry = /** @type {import("./log.js").Entry} */ (log.append([roll], newTap()));
    show(log.stamp(entry), fragment(roll.html));
  };

  toast.countWaiting(1);
  button.ariaBusy = "true";
  const outcomes = engine.status.state !== "ready" && (await tables)[formula];
  if (outcomes && engine.status.state !== "ready") {
    record(pick(outcomes));
    engine.start();
    return;
  }
  ask({
    request: () => ({ ask: "roll", formula }),
    answer: ({ rolls }) => record(rolls[0]),
    fail: () => show(failure()),
  });
});
