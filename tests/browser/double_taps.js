// Runs in the page: taps each kind of button that it can find at 0, 180 and 400 ms.
const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));
// These take away what the other buttons work on, so they go last.
const LAST =
  /^(choose|open|remove|end|leave|undo|normal|reset|delete|take|un\w+|drop|new$|copy$|switch|panel)/;
// These leave a sheet's tabs behind, so they wait until every tab has been seen.
const LEAVES = "[data-tool=character] :is([value^='view/'], [value^='send/'], [data-fill])";
// The fight's panels open and close by kinds of tap that have been tried before they are exhausted.
const ACTING = "[data-combatant][aria-current=true]";
const CLOSE = "[value='panel/none']";
const FIGHTS_PANELS = [CLOSE, `${ACTING} button`, CLOSE, "[value='panel/menu']"];
const FILLERS = { faces: "3", long_action: "Dig", extra: "Rat" };

function kindOf(button) {
  const [verb, first] = (button.value || button.name).split("/");
  const marks = Object.keys(button.dataset).join();
  const name = verb ? button.closest("rule-tool")?.dataset.name : "any";
  return `${name} ${["step", "panel"].includes(verb) ? `${verb}/${first}` : verb || marks}`;
}

async function settle() {
  do await pause(30);
  while (document.querySelector("[aria-busy], [data-stale], [aria-disabled]"));
}

async function openEverything() {
  document.querySelector("dialog[open]")?.close();
  for (const fold of document.querySelectorAll("article :is(rule-tool, .beside) details"))
    fold.open = !fold.matches(".popup");
  for (const fold of document.querySelectorAll("article [data-fold][aria-expanded=false]")) {
    if (!fold.checkVisibility()) continue;
    fold.click();
    await settle();
  }
  for (const [name, text] of Object.entries(FILLERS)) {
    for (const field of document.querySelectorAll(`article input[name=${name}]`))
      field.value = text;
  }
}

/** Pop-ups cover each other, so each is opened only for its own buttons. */
function isWithinReach(button) {
  const popup = button.closest(".popup");
  popup?.setAttribute("open", "");
  const isVisible = button.checkVisibility();
  popup?.removeAttribute("open");
  return isVisible;
}

/** @returns what the taps reached */
async function tapThrice(button) {
  button.closest(".popup")?.setAttribute("open", "");
  button.scrollIntoView({ block: "center" });
  const { left, top, width, height } = button.getBoundingClientRect();
  const at = { clientX: left + width / 2, clientY: top + height / 2 };
  const reached = [];
  const note = ({ target }) => {
    const control = target.closest("button, a, summary, label, input, select, textarea");
    if (control && !control.download)
      reached.push(control.localName === "button" ? kindOf(control) : control.localName);
  };
  document.addEventListener("click", note);
  const tap = async (delay, index) => {
    if (delay) await pause(delay); // a redraw must not come between aiming and the first tap
    const target = document.elementFromPoint(at.clientX, at.clientY);
    const options = { bubbles: true, cancelable: true, detail: index + 1, ...at };
    target?.dispatchEvent(new MouseEvent("click", options));
  };
  await Promise.all([0, 180, 400].map(tap));
  await settle();
  document.removeEventListener("click", note);
  return reached;
}

/** @param {string[]} seen kinds that were tried on other pages */
globalThis.doubleTapEverything = async (seen) => {
  const found = {};
  const detours = [...FIGHTS_PANELS, ...FIGHTS_PANELS];
  const tabs = [...document.querySelectorAll("rule-page .tabs :is(a, button)")];
  tabs.shift()?.click();
  await settle();
  for (;;) {
    await openEverything();
    const untried = [...document.querySelectorAll("article rule-tool button:enabled")].filter(
      (b) =>
        isWithinReach(b) &&
        !(tabs.length && b.matches(LEAVES)) &&
        !seen.includes(kindOf(b)) &&
        !(kindOf(b) in found),
    );
    const button = untried.find(({ value }) => !LAST.test(value)) ?? untried.at(-1);
    if (!button && detours.length && document.querySelector(ACTING)?.checkVisibility()) {
      await pause(700);
      document.querySelector(detours.shift())?.click();
      await settle();
      continue;
    }
    if (!button && !tabs.length) return found;
    if (!button) {
      tabs.shift().click();
      await settle();
      continue;
    }
    const takesAway = LAST.test(button.value) && !button.value.startsWith("undo");
    const undo = () => document.querySelector("article [value^='undo/']:enabled");
    const lastStep = undo()?.value;
    const repeats = button.matches("[data-repeats], [data-roll], [data-step]");
    found[kindOf(button)] = { repeats, reached: await tapThrice(button) };
    if (takesAway && undo()?.value !== lastStep) undo()?.click();
    await settle();
  }
};
