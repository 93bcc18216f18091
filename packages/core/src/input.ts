import { framesJson } from './convert.ts';
import { Instance } from './instance.ts';
import { INPUT } from './modules.js';

/** What a player is doing, by logical name. A name left out is released, or 0. */
export interface InputFrame {
  /** Whether each button is down. */
  buttons: Record<string, boolean>;
  /** Where each axis is, from -1 to 1. */
  axes: Record<string, number>;
}

/** The buttons that changed between two frames, each list sorted by code point. */
export interface InputEdges {
  pressed: string[];
  released: string[];
}

/**
 * Turns device samples, taken at any rate, into one frame a tick without losing a short press.
 *
 * Each button queues up to 64 changes and gives up one a tick. Past that, the newest taps are
 * lost, but the button still ends where the device is. Axes take the newest sample.
 */
export class LogicalInputBuffer {
  readonly #instance = Instance.current(INPUT);
  readonly #wasm = this.#instance.wasm;
  readonly #address = this.#instance.adopt(this, 'buffer', this.#wasm.buffer_new());

  /** Takes what the devices say now. A refused frame changes nothing. */
  sampleHostFrame(frame: Partial<InputFrame>): void {
    this.#instance.send(framesJson({ frame }));
    this.#instance.check(this.#wasm.buffer_sample(this.#address));
  }

  /** One tick's frame, with every name seen so far. It is the caller's to keep or change. */
  nextTick(): InputFrame {
    this.#wasm.buffer_next_tick(this.#address);
    return this.#instance.receive();
  }

  /** Releases every button, centres every axis and forgets queued changes. */
  clear(): void {
    this.#wasm.buffer_clear(this.#address);
  }
}

/** Which buttons went down and which came up between two frames. */
export function deriveInputEdges(
  previous: Partial<InputFrame>,
  current: Partial<InputFrame>,
): InputEdges {
  const instance = Instance.current(INPUT);
  instance.send(framesJson({ previous, current }));
  instance.check(instance.wasm.input_edges());
  return instance.receive();
}
