// One intent, one change. For a moment after a tap on any button, that button and whatever comes
// under the finger are off: the engine answers between the two taps of a double tap, and the second
// would land on the next step, or on the next row's Remove. Only a plain roll or a stepper repeats.

const REPEATS = "[data-repeats], [data-roll], [data-step]";
const CONTROL = "button, a[href], summary, label, input, select, textarea";
const DOUBLE_TAP = 600;
const AFTER_A_SLOW_ANSWER = 300;
const FINGER = [-12, 0, 12];

/** @typedef {{button: HTMLElement, action: string | null, at: [number, number] | null, time: number}} Tap */
/** @type {Tap | null} */
let last = null;
/** @type {Map<Element, number>} how many reasons each has to be off */
const off = new Map();

/** @param {Element} control @returns {() => void} which switches it on again */
function switchOff(control) {
  off.set(control, (off.get(control) ?? 0) + 1);
  control.setAttribute("aria-disabled", "true");
  return () => {
    off.set(control, (off.get(control) ?? 1) - 1);
    if (off.get(control)) return;
    off.delete(control);
    control.removeAttribute("aria-disabled");
  };
}

/** @param {HTMLElement | null} button whose tap waits for the engine @returns {() => void} */
export const holdWhileWaiting = (button) =>
  button && !button.matches(REPEATS) ? switchOff(button) : () => {};

/** @param {Tap} tap @param {number} time */
function cover({ button, action, at }, time) {
  if (!at || time <= 0) return;
  for (const [dx, dy] of FINGER.flatMap((x) => FINGER.map((y) => [x, y]))) {
    const control = document.elementFromPoint(at[0] + dx, at[1] + dy)?.closest(CONTROL);
    const isSame = control === button && button.getAttribute("value") === action;
    if (isSame && button.matches(REPEATS) && !dx && !dy) return;
    if (control && !(isSame && button.matches(REPEATS))) setTimeout(switchOff(control), time);
  }
}

/** Call this when the answer to a tap has changed the page. */
export function coverTheFinger() {
  if (!last) return;
  const waited = performance.now() - last.time;
  cover(last, Math.max(DOUBLE_TAP - waited, waited < 5 * DOUBLE_TAP ? AFTER_A_SLOW_ANSWER : 0));
}

/** For a change that no tap asked for, such as another tool's. @param {() => void} change */
export function coverWhatSlidesUnder(change) {
  const time = last ? last.time + DOUBLE_TAP - performance.now() : 0;
  const under = () => time > 0 && last?.at && document.elementFromPoint(...last.at);
  const before = under();
  change();
  if (last && under() !== before) cover(last, time);
}

/** Scrolling must wait while a second roll may be on its way. @param {() => void} move */
export function whenFingerLeaves(move) {
  const tap = last;
  const wait =
    tap?.at && tap.button.matches(REPEATS) ? tap.time + DOUBLE_TAP - performance.now() : 0;
  const place = scrollY;
  if (wait <= 0) move();
  else setTimeout(() => last === tap && scrollY === place && move(), wait);
}

export const wasByKey = () => !!last && !last.at && last.button.matches("[data-key]");

/** Enter in a field stands for a tap on a button. @param {HTMLElement | null} button */
export function pressOnce(button) {
  if (!button || (off.has(button) && button === last?.button)) return;
  button.click();
  if (!button.matches(REPEATS)) setTimeout(switchOff(button), DOUBLE_TAP);
}

/** The browser's own count catches what has slid under the finger unseen. @param {Event} event */
function isSecondTap(event) {
  if (!(event instanceof MouseEvent) || event.detail < 2 || !last?.at) return false;
  return !last.button.matches(REPEATS) && event.timeStamp - last.time < DOUBLE_TAP;
}

/** @param {Event} event */
function swallow(event) {
  const control = event.target instanceof Element && event.target.closest("[aria-disabled]");
  const isKey = event instanceof MouseEvent && !event.detail;
  // A key press is aimed by the focus, so only the button that was pressed is off for it.
  const isOff = control && off.has(control) && !(isKey && control !== last?.button);
  if (!isOff && !isSecondTap(event)) return false;
  event.preventDefault();
  event.stopImmediatePropagation();
  return true;
}

addEventListener("mousedown", swallow, true);
addEventListener(
  "click",
  (event) => {
    if (swallow(event) || !(event.target instanceof Element)) return;
    const button = event.target.closest("button");
    last = button && {
      button,
      action: button.getAttribute("value"),
      at: event.detail ? [event.clientX, event.clientY] : null,
      time: performance.now(),
    };
    const tap = last;
    if (!tap?.at || tap.button.matches(REPEATS)) return;
    setTimeout(switchOff(tap.button), DOUBLE_TAP);
    setTimeout(() => cover(tap, DOUBLE_TAP)); // after its own handlers: a panel may have opened
  },
  true,
);

// A held Enter is one press, and the Enter that confirms composed text is none.
addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Enter" || event.target instanceof HTMLTextAreaElement) return;
    const isComposing = event.isComposing || event.keyCode === 229; // Safari ends composing first
    if (!event.repeat && !isComposing) return;
    if (!event.isComposing) event.preventDefault();
    event.stopImmediatePropagation();
  },
  true,
);
