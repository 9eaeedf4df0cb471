// Buttons that take a step count a double tap once. The engine answers between the two taps,
// and the second would land on the next step: on "Reveal", or on damage before the dodge.

const ONCE = "[data-once]";
const DOUBLE_TAP = 350;

export class StepLock {
  #until = 0;
  #busy = false;

  /** @param {HTMLElement} tool */
  constructor(tool) {
    this.tool = tool;
    tool.addEventListener("click", ({ target, detail }) => {
      const step = target instanceof Element ? target.closest(ONCE) : null;
      if (!step || step.ariaDisabled || !detail) return; // a key press has no detail
      this.#until = performance.now() + DOUBLE_TAP;
      setTimeout(() => this.apply(this.#busy), DOUBLE_TAP + 1);
    });
  }

  /** @param {HTMLElement | null} button @returns {boolean} whether its action may go ahead */
  admits(button) {
    if (button?.ariaDisabled) return false;
    if (button?.matches(ONCE)) this.apply(true);
    return true;
  }

  /** @param {boolean} busy whether a tap is still unanswered */
  apply(busy) {
    this.#busy = busy;
    const locked = busy || performance.now() < this.#until;
    for (const step of this.tool.querySelectorAll(ONCE)) step.ariaDisabled = locked ? "true" : null;
  }
}
