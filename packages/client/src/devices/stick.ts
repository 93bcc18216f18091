import type { GameTypes } from '../bridge.ts';
import type { Control, ControlReading, Reading } from './controls.ts';

export const DIRECTIONS = ['left', 'right', 'up', 'down'] as const;
/** One of the four ways that a stick, a d-pad or the focus can move. */
export type Direction = (typeof DIRECTIONS)[number];

/** What each direction of a stick works. */
export type StickBindings<G extends GameTypes = GameTypes> = {
  readonly [Way in Direction]?: Control<G> | undefined;
};

/**
 * What a direction needs to go down, and then to stay down: how far out the stick is, and how much
 * of that is its way. The gap keeps a trembling thumb from tapping. Eight equal sectors would part
 * at a share of 0.38.
 */
const TO_PRESS = { length: 0.5, share: 0.42 };
const TO_HOLD = { length: 0.4, share: 0.34 };

export function checkDeadZone(deadZone: number): number {
  if (deadZone >= 0 && deadZone < 1) return deadZone;
  throw new RangeError(`The dead zone must be at least 0 and below 1, not ${deadZone}`);
}

/** Reads a stick as four inputs, which are analogue to an axis and eight-way to a button. */
export class Stick {
  readonly #deadZone: number;
  #down = new Set<Direction>();

  constructor(deadZone: number) {
    this.#deadZone = deadZone;
  }

  /** Reads the stick at a position where right and down are positive, and 1 is full travel. */
  read(x: number, y: number): Map<Direction, Reading> {
    const length = Math.hypot(x, y);
    // The dead zone is round, and travel starts from 0 at its edge.
    const travel = Math.max(Math.min(length, 1) - this.#deadZone, 0) / (1 - this.#deadZone);
    const along = { left: -x, right: x, up: -y, down: y };
    const readings = new Map<Direction, Reading>();
    for (const direction of DIRECTIONS) {
      const share = travel > 0 ? Math.max(along[direction] / length, 0) : 0;
      const needs = this.#down.has(direction) ? TO_HOLD : TO_PRESS;
      const down = length >= needs.length && share >= needs.share;
      if (down) this.#down.add(direction);
      else this.#down.delete(direction);
      readings.set(direction, { amount: share * travel, down });
    }
    return readings;
  }

  /** What the stick does at this position to the controls that are bound to it. */
  readControls(x: number, y: number, bindings: StickBindings): ControlReading[] {
    return [...this.read(x, y)].flatMap(([direction, reading]): ControlReading[] => {
      const control = bindings[direction];
      return control === undefined ? [] : [[control, reading]];
    });
  }
}
