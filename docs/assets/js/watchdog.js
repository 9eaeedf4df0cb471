// A timeout that counts only the time for which we were running. A phone freezes a tab that is
// out of sight, and a plain timer would go off the moment it thaws. Shared by the page and the worker.

const TICK = 250;

export class Watchdog {
  #timer = 0;

  /** @param {() => void} onSilence */
  constructor(onSilence) {
    this.onSilence = onSilence;
  }

  /** @param {number} patience in milliseconds */
  expectNews(patience) {
    let left = patience;
    this.stop();
    this.#timer = setInterval(() => {
      left -= TICK;
      if (left > 0) return;
      this.stop();
      this.onSilence();
    }, TICK);
  }

  stop() {
    clearInterval(this.#timer);
  }
}
