import type { GameTypes, InputFrame } from '../bridge.ts';
import { PageFocus } from './focus.ts';

/** A source of one player's input, such as a keyboard, a gamepad or a touch screen. */
export interface InputDevice<G extends GameTypes = GameTypes> {
  /**
   * Calls `report` with the device's whole state on every change, so that no tap falls between two
   * frames. Returns the function that stops it.
   */
  listen(report: (frame: InputFrame<G>) => void): () => void;
  /** Called once a frame, for a device that must be asked before it can report. */
  poll?(): void;
}

interface Attached {
  readonly device: InputDevice;
  frame: InputFrame;
  stop?: () => void;
}

/** The input buffer that a player's devices feed. */
export interface InputSink {
  /** Takes what the player is holding now. */
  sample(frame: InputFrame): void;
  /** Lets go of everything, and forgets the presses that no tick has taken. */
  clear(): void;
}

/**
 * One player's devices, read as one: a button is down while any of them holds it, and an axis
 * follows whichever pushes it furthest. When the page loses focus, all that they have reported is
 * cancelled.
 */
export class DeviceGroup {
  readonly #attached = new Set<Attached>();
  readonly #sink: InputSink;
  readonly #listening = new AbortController();

  constructor(sink: InputSink) {
    this.#sink = sink;
    // This listens before any device does, so no waiting press goes out with a device's release.
    // A match in Node or in a worker has no focus to lose.
    if (typeof document !== 'undefined') {
      new PageFocus(this.#listening.signal, () => this.#cancelInput());
    }
  }

  /** Adds a device, and returns the function that removes it and lets go of what it held. */
  attach(device: InputDevice): () => void {
    const entry: Attached = { device, frame: {} };
    this.#attached.add(entry);
    try {
      entry.stop = device.listen((frame) => this.#update(entry, frame));
    } catch (error) {
      this.#attached.delete(entry);
      throw error;
    }
    return () => {
      if (!this.#attached.delete(entry)) return;
      entry.stop?.();
      this.#sink.sample(this.#merged());
    };
  }

  poll(): void {
    for (const { device } of this.#attached) device.poll?.();
  }

  /** Stops every device, and reports nothing more. */
  clear(): void {
    this.#listening.abort();
    const attached = [...this.#attached];
    this.#attached.clear();
    for (const { stop } of attached) stop?.();
  }

  #cancelInput(): void {
    for (const entry of this.#attached) entry.frame = {};
    this.#sink.clear();
  }

  #update(entry: Attached, frame: InputFrame): void {
    if (!this.#attached.has(entry)) return;
    const previous = entry.frame;
    entry.frame = frame;
    try {
      this.#sink.sample(this.#merged());
    } catch (error) {
      // A refused frame must not spoil the other devices' reports.
      entry.frame = previous;
      throw error;
    }
  }

  #merged(): InputFrame {
    const buttons: Record<string, boolean> = {};
    const axes: Record<string, number> = {};
    for (const { frame } of this.#attached) {
      for (const [name, down] of Object.entries(frame.buttons ?? {})) {
        buttons[name] = down || buttons[name] === true;
      }
      for (const [name, value = 0] of Object.entries(frame.axes ?? {})) {
        if (Math.abs(value) >= Math.abs(axes[name] ?? 0)) axes[name] = value;
      }
    }
    return { buttons, axes };
  }
}
