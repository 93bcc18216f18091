import { asNumber, asObject, asWhole, checkFunction, expected } from './convert.ts';
import type { Address } from './exports.ts';
import { Instance } from './instance.ts';
import { STEPPER } from './modules.js';

/** Whole ticks past the cap are dropped (`'discard'`) or run by later calls (`'carry'`). */
export type OverflowPolicy = 'discard' | 'carry';

export interface FixedStepperOptions {
  /** Ticks a second. */
  tickRate: number;
  /** The most ticks that one `advance` runs. The default is 5. */
  maxCatchUpTicks?: number | undefined;
  /** What becomes of ticks past the cap. The default is `'discard'`. */
  overflowPolicy?: OverflowPolicy | undefined;
}

/** One tick, as a callback is told of it. */
export interface Step {
  /** The tick's number, counted from 0 with no gaps. */
  index: number;
  /** The length of a tick in seconds. */
  dt: number;
}

/** What one `advance` did. */
export interface Advance {
  /** How many ticks ran. */
  ticks: number;
  /** Whole ticks that were due and will never run. */
  dropped: number;
  /** The unspent part of a tick, at least 0 and below 1. For drawing only. */
  alpha: number;
}

/**
 * Turns elapsed time into whole, numbered ticks, with no drift.
 *
 * It owns time and tick numbers, nothing more. Run a mechanic either from its callback or from a
 * game engine's own update, never both: that would run the mechanic twice.
 */
export class FixedStepper {
  readonly #instance = Instance.current(STEPPER);
  readonly #wasm = this.#instance.wasm;
  readonly #address: Address;

  constructor(options: FixedStepperOptions) {
    const {
      tickRate,
      maxCatchUpTicks = 5,
      overflowPolicy = 'discard',
    } = asObject('options', options);
    if (overflowPolicy !== 'discard' && overflowPolicy !== 'carry') {
      throw expected('overflowPolicy', '"discard" or "carry"', overflowPolicy);
    }
    const made = this.#wasm.stepper_new(
      asNumber('tickRate', tickRate),
      asWhole('maxCatchUpTicks', maxCatchUpTicks, 32),
      overflowPolicy === 'carry',
    );
    this.#address = this.#instance.adopt(this, 'stepper', made);
  }

  /** Whether time is being ignored. */
  get paused(): boolean {
    return this.#wasm.stepper_paused(this.#address) === 1;
  }

  /**
   * Feeds in `seconds` and runs the ticks that are due.
   *
   * If the callback pauses the stepper no further tick runs, and those left over are treated as
   * past the cap. If it throws, its tick counts as run and those left over are still due.
   */
  advance(seconds: number, callback: (step: Step) => void): Advance {
    checkFunction('callback', callback);
    const wasm = this.#wasm;
    this.#instance.check(wasm.stepper_feed(this.#address, asNumber('seconds', seconds)));
    let ticks = 0;
    while (wasm.stepper_take_due(this.#address, ticks)) {
      callback(this.#takenStep());
      ticks++;
    }
    wasm.stepper_finish(this.#address, ticks);
    return { ticks, dropped: wasm.mailbox_number(0), alpha: wasm.mailbox_number(1) };
  }

  /** Runs exactly `count` ticks, paused or not, and leaves the accumulated time alone. */
  step(count: number, callback: (step: Step) => void): void {
    checkFunction('callback', callback);
    for (let left = asWhole('count', count, 32); left > 0; left--) {
      this.#wasm.stepper_take(this.#address);
      callback(this.#takenStep());
    }
  }

  /** Ignores time until {@link resume}. It is never made up. */
  pause(): void {
    this.#wasm.stepper_pause(this.#address);
  }

  /** Counts time again, after a {@link pause}. */
  resume(): void {
    this.#wasm.stepper_resume(this.#address);
  }

  #takenStep(): Step {
    return { index: this.#wasm.mailbox_number(0), dt: this.#wasm.mailbox_number(1) };
  }
}
