/** A bad network, added on purpose to a real socket. */
export interface Lag {
  /** The milliseconds added to the round trip, half each way. From 0 to 1000. */
  delayMs: number;
  /** Each one-way trip is up to this much longer or shorter, at random. From 0 to 200. */
  jitterMs: number;
}

export const NO_LAG: Readonly<Lag> = { delayMs: 0, jitterMs: 0 };
export const MAX_LAG: Readonly<Lag> = { delayMs: 1000, jitterMs: 200 };

/** Returns a copy, or throws if a figure is out of range. */
export function checkLag({ delayMs, jitterMs }: Lag): Lag {
  const lag = { delayMs, jitterMs };
  for (const name of ['delayMs', 'jitterMs'] as const) {
    if (!(lag[name] >= 0 && lag[name] <= MAX_LAG[name])) {
      throw new RangeError(`${name} must be from 0 to ${MAX_LAG[name]}, not ${lag[name]}`);
    }
  }
  return lag;
}

/** One direction of a socket. As on TCP, a message that is held up holds up those behind it. */
export class DelayLine {
  #waiting: { dueMs: number; deliver(): void }[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  /**
   * Delivers a message after its delay. With no lag and nothing waiting, `deliver` is called before
   * this returns.
   */
  push({ delayMs, jitterMs }: Lag, deliver: () => void): void {
    const dueMs = performance.now() + delayMs / 2 + (2 * Math.random() - 1) * jitterMs;
    this.#waiting.push({ dueMs, deliver });
    // A hidden tab's timers are slow, so traffic moves the line on too.
    this.#deliverDue();
  }

  /** Delivers all that is waiting, now. */
  flush(): void {
    for (const { deliver } of this.#waiting.splice(0)) deliver();
    this.clear();
  }

  /** Drops all that is waiting. */
  clear(): void {
    clearTimeout(this.#timer);
    this.#waiting = [];
  }

  #deliverDue(): void {
    const now = performance.now();
    // A delivery may clear the line, or add to it.
    while (this.#waiting[0] !== undefined && this.#waiting[0].dueMs <= now) {
      this.#waiting.shift()?.deliver();
    }
    clearTimeout(this.#timer);
    const [next] = this.#waiting;
    if (next === undefined) return;
    this.#timer = setTimeout(() => this.#deliverDue(), Math.ceil(next.dueMs - now));
  }
}
