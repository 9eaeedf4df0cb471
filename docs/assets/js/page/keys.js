// Keyboard shortcuts: the engine marks what a key presses with `data-key`.

/** @param {string} selector */
const inSight = (selector) =>
  /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]).filter(
    (each) => each.getClientRects().length,
  );

/** By its place too, so that the keys work in a Russian layout. @param {KeyboardEvent} event */
function markedFor({ key, code }) {
  const keys = [
    key === "Escape" ? "x" : key,
    /^[\x20-\x7e]$/.test(key) ? "" : code.replace("Key", ""),
  ];
  return inSight("[data-key]").find(({ dataset }) =>
    keys.some((each) => each.toLowerCase() === dataset.key?.toLowerCase()),
  );
}

addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (!(target instanceof HTMLElement) || document.querySelector("dialog[open]")) return;
  const isTyping = target.matches("input:not([type=checkbox]), textarea");
  const takesOnlyNumbers = isTyping && !!target.closest("[data-letters-are-keys]");
  if (isTyping && key !== "Escape" && !(takesOnlyNumbers && /^\p{L}$/u.test(key))) return;
  // With a form open, "stunned" is an effect's name, and not two ends of a turn.
  const [field] = inSight("[data-takes-typing] [data-enter] input");
  if (field && /^\S$/u.test(key)) return target.matches("select") || field.focus();
  const marked = markedFor(event);
  if (!marked) return takesOnlyNumbers && key === "Escape" && target.blur();
  event.preventDefault();
  if (!marked.matches("button")) return [...marked.querySelectorAll("input")].at(-1)?.focus();
  if (!takesOnlyNumbers) marked.focus({ preventScroll: true }); // else the next roll is typed there
  marked.click();
});
