// Coming back to a page finds its tools as they were left: an attack still waits for its dodge,
// and a tall tool is tall at once, so that the restored scroll position is the right one.
import { find } from "../page/dom.js";

/** @type {Map<string, {tool: HTMLElement, height: number}>} by page and tool */
const left = new Map();

/** @param {HTMLElement} tool @param {string} path of its page */
export function resume(tool, path) {
  const key = `${path}#${tool.id}`;
  const before = left.get(key);
  const state = { tool, height: 0 };
  left.set(key, state);
  const observer = new ResizeObserver(([{ borderBoxSize }]) => {
    if (tool.isConnected) state.height = borderBoxSize[0].blockSize;
    else observer.disconnect();
  });
  observer.observe(tool);
  if (!before) return;
  tool.style.setProperty("--height-before", `${before.height}px`);
  const result = find("output", before.tool);
  if ("atTable" in tool.dataset || !result.querySelector(".stamp")) return;
  find("output", tool).replaceChildren(...result.childNodes);
  for (const state of before.tool.querySelectorAll("input[data-of-result]")) {
    find(`[name="${state.getAttribute("name")}"]`, tool).replaceWith(state);
  }
  tool.dataset.outcome = before.tool.dataset.outcome ?? "";
}
