// A result with steps still to take, such as a hit that awaits its damage, outlives a reload.
// It stays with its tab, so that no other tab can finish it a second time.
import { namespace } from "../site.js";

/** @param {HTMLElement} tool */
const keyOf = (tool) =>
  `${namespace}:unfinished/${tool.closest("rule-page")?.getAttribute("data-path")}#${tool.id}`;

/** The hidden fields that the engine draws the result from. @param {HTMLElement} tool */
const fieldsOf = (tool) =>
  /** @type {HTMLInputElement[]} */ ([...tool.querySelectorAll("input[data-of-result]")]);

/** @param {HTMLElement} tool */
export function keepUnfinished(tool) {
  const fields = fieldsOf(tool);
  if (!fields.length) return;
  const values = Object.fromEntries(fields.map(({ name, value }) => [name, value]));
  const isUnfinished = fields.some(({ dataset }) => "unfinished" in dataset);
  try {
    if (isUnfinished) sessionStorage.setItem(keyOf(tool), JSON.stringify(values));
    else sessionStorage.removeItem(keyOf(tool));
  } catch {
    // Storage is denied: the result goes with the page.
  }
}

/** @param {HTMLElement} tool @returns {boolean} whether there is a result to draw */
export function restoreUnfinished(tool) {
  const fields = fieldsOf(tool);
  try {
    const values = fields.length && JSON.parse(sessionStorage.getItem(keyOf(tool)) ?? "null");
    if (values) for (const field of fields) field.value = values[field.name] ?? "";
    return !!values;
  } catch {
    return false;
  }
}
