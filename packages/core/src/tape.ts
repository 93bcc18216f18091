import { asNumber, asObject, asWhole, framesJson, tagOf, valueJson } from './convert.ts';
import type { Address } from './exports.ts';
import type { InputFrame } from './input.ts';
import { Instance } from './instance.ts';
import { INPUT } from './modules.js';

/** A recording of one player's frames, as plain JSON. */
export interface InputTape {
  /** The format's version. */
  version: number;
  /** Ticks a second. */
  tickRate: number;
  /** The index of the first frame; 0 if it is left out. */
  firstTick?: number;
  /** How many frames it holds. */
  tickCount: number;
  /** What changes from tick to tick, in order of tick. */
  changes: InputTapeChange[];
}

/** The names whose values differ from the tick before. `null` takes a name out of the frame. */
export interface InputTapeChange {
  tick: number;
  buttons?: Record<string, boolean | null>;
  /** Negative zero is a string, because `JSON.stringify` writes the number as 0. */
  axes?: Record<string, number | '-0' | null>;
}

export interface InputTapeRecorderOptions {
  /** Ticks a second. */
  tickRate: number;
}

/** One tick of a tape, as it was recorded. */
export interface TapeFrame {
  index: number;
  frame: InputFrame;
}

/** Records frames onto a tape, storing only what changes. */
export class InputTapeRecorder {
  readonly #instance = Instance.current(INPUT);
  readonly #wasm = this.#instance.wasm;
  readonly #address: Address;

  constructor(options: InputTapeRecorderOptions) {
    const tickRate = asNumber('tickRate', asObject('options', options).tickRate);
    this.#address = this.#instance.adopt(this, 'recorder', this.#wasm.recorder_new(tickRate));
  }

  /** The tape so far. Each read makes a new copy. */
  get snapshot(): InputTape {
    this.#wasm.recorder_snapshot(this.#address);
    return this.#instance.receive();
  }

  /**
   * Adds a copy of the frame of tick `index`. The first index may be any; each later one must be
   * the next. A refused frame leaves the tape as it was.
   */
  record(index: number, frame: Partial<InputFrame>): void {
    const tick = asWhole('index', index, 53);
    this.#instance.send(framesJson({ frame }));
    this.#instance.check(this.#wasm.recorder_record(this.#address, tick));
  }
}

/** Plays a tape back, one frame a tick. */
export class InputTapePlayer {
  readonly #instance = Instance.current(INPUT);
  readonly #wasm = this.#instance.wasm;
  readonly #address: Address;

  /** Opens a snapshot, or the text or bytes of a tape file. A malformed one throws. */
  constructor(snapshot: InputTape | string | Uint8Array | ArrayBuffer) {
    this.#instance.send(fileOf(snapshot));
    this.#address = this.#instance.adopt(this, 'player', this.#wasm.player_new());
  }

  /** The next tick, or `undefined` after the last. */
  next(): TapeFrame | undefined {
    if (!this.#wasm.player_next(this.#address)) return undefined;
    return { index: this.#wasm.mailbox_number(0), frame: this.#instance.receive() };
  }
}

function fileOf(tape: unknown): string | Uint8Array {
  if (typeof tape === 'string') return tape;
  if (tagOf(tape) === 'Uint8Array') return tape as Uint8Array;
  if (tagOf(tape) === 'ArrayBuffer') return new Uint8Array(tape as ArrayBuffer);
  return valueJson('', asObject('the tape', tape));
}
