// Reading and setting a form's controls, and the buttons that change one without a keyboard.
import { find, onTap } from "../page/dom.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement | HTMLButtonElement} Control */

export const CONTROL = "input:not([type=file], [data-link]), select, textarea, [data-fold]";

/** @param {ParentNode} form */
export const controlsOf = (form) => /** @type {Control[]} */ ([...form.querySelectorAll(CONTROL)]);

/** @param {Control} control @returns {control is HTMLInputElement & {type: "checkbox"}} */
const isCheckbox = (control) => control.type === "checkbox";

/** @param {Control} control */
export function textOf(control) {
  if (isCheckbox(control)) return control.checked ? "on" : "";
  if ("fold" in control.dataset) return control.ariaExpanded === "true" ? "on" : "";
  return control.value;
}

/** What the control held before anyone touched it. @param {Control} control */
export function builtTextOf(control) {
  if (control instanceof HTMLButtonElement) return textOf(control);
  if (control instanceof HTMLSelectElement) {
    return ([...control.options].find((option) => option.defaultSelected) ?? control).value;
  }
  if (isCheckbox(control)) return control.defaultChecked ? "on" : "";
  return control.defaultValue;
}

/** @param {Control} control @param {string} text */
export function setText(control, text) {
  if (textOf(control) === text) return; // leaves the caret where it is
  if (isCheckbox(control)) control.checked = text === "on";
  else if ("fold" in control.dataset) control.ariaExpanded = String(text === "on");
  else control.value = text;
}

/** @param {ParentNode} form */
export function valuesOf(form) {
  const folds = [...form.querySelectorAll("details[data-tells]")].map((fold) => [
    fold.getAttribute("data-tells"),
    fold.hasAttribute("open") ? "on" : "",
  ]);
  const fields = controlsOf(form).map((control) => [control.name, textOf(control)]);
  return /** @type {Record<string, string>} */ (Object.fromEntries([...folds, ...fields]));
}

/**
 * A tap that was made before an earlier one was answered builds on that answer, except where the
 * reader has changed a field in between.
 * @param {Record<string, string>} waiting its values, which this changes
 * @param {Record<string, string>} sent those of the earlier one
 * @param {ParentNode} answer
 */
export function rebase(waiting, sent, answer) {
  for (const control of controlsOf(answer)) {
    const { name } = control;
    // Except the campaign, too: a tap must not follow the page into one that it never showed.
    if (name !== "campaign" && waiting[name] === sent[name]) waiting[name] = textOf(control);
  }
}

/** @param {Control} control @param {string} text */
function type(control, text) {
  setText(control, text);
  control.dispatchEvent(new Event("input", { bubbles: true }));
}

// A step that has an action of its own is the engine's to make.
onTap("[data-step]:not([name])", (button) => {
  const stepper = /** @type {HTMLElement} */ (button.parentElement);
  const input = /** @type {HTMLInputElement} */ (find("input", stepper));
  // Only the engine reads what people type: it leaves the number that it found beside the text.
  const text =
    input.value === input.defaultValue ? (input.dataset.number ?? input.value) : input.value;
  const { low, high } = stepper.dataset;
  const signIsSum = "saved" in input.dataset && Number(low) >= 0;
  if (!(signIsSum ? /^\d*$/ : /^([+-]?\d+)?$/).test(text.trim())) return input.focus();
  const { start } = input.dataset;
  const stepped = Number(text.trim() || input.placeholder) + Number(button.dataset.step);
  const next = !text.trim() && start ? Number(start) : stepped;
  type(input, String(Math.min(Number(high), Math.max(Number(low), next))));
});

onTap("[data-clear]", (button) => {
  type(/** @type {Control} */ (find("input", button.parentElement ?? button)), "");
});

// A corrected formula, offered beside a refusal.
onTap("[data-fill]", (button) => {
  const form = /** @type {HTMLFormElement} */ (button.closest("form"));
  const control = controlsOf(form).find(({ name }) => name === button.dataset.fill);
  if (!control) return;
  type(control, button.getAttribute("value") ?? "");
  const next = form.querySelector(`[name=action][value="${button.dataset.then}"]`);
  if (next instanceof HTMLButtonElement) form.requestSubmit(next);
});

onTap("[data-fold]", (button) => {
  type(/** @type {Control} */ (button), button.ariaExpanded === "true" ? "" : "on");
});
