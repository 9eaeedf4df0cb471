/** So many at once, and then so many a minute. */
export class Allowance {
  #since = performance.now();

  /** @param {number} burst @param {number} perMinute */
  constructor(burst, perMinute) {
    this.burst = burst;
    this.left = burst;
    this.interval = 60_000 / perMinute;
  }

  #refill() {
    const now = performance.now();
    this.left = Math.min(this.burst, this.left + (now - this.#since) / this.interval);
    this.#since = now;
  }

  /** What can wait is sent only then, and so never holds up a tap. */
  get isAmple() {
    this.#refill();
    return this.left > this.burst / 2;
  }

  /** @returns {number} 0 if one has been taken, else the milliseconds until there is one */
  take() {
    this.#refill();
    if (this.left < 1) return Math.ceil((1 - this.left) * this.interval);
    this.left -= 1;
    return 0;
  }
}
