import type { Pen, Placing } from '../pen.ts';
import type { Bounds } from '../sprite-cache.ts';
import type { Lens, Spot } from './lens.ts';

/** Every stage is a box of this size. */
export const ROOM = { side: 920, height: 690, back: 0.46 };

/** What makes scenery move. */
export interface Mood {
  tick: number;
  /** How worked up the onlookers are, from 0 to 1. */
  excitement: number;
}

/** A piece of scenery that is painted once and then only moved, like a flat in a theatre. */
export interface Flat {
  /** Where its origin stands. */
  spot: Spot;
  /** All that `paint` touches, about the origin with y down. */
  bounds: Bounds;
  /** Enlarges it, so that distant things can be painted at about the size they are seen. */
  size?: number;
  /** How much of the stage's haze it takes on, if not the usual amount. */
  haze?: number;
  paint(pen: Pen): void;
  move?(mood: Mood): Placing;
}

export interface Stage {
  /** Scenery is tinted with this, so that the fighters stand out from it. */
  haze: string;
  /** The part of the back wall through which `outside` is seen. */
  window: Bounds;
  /** Both lists run from the back to the front. `inside` starts with the back wall. */
  outside: readonly Flat[];
  inside: readonly Flat[];
  /** Draws the floor, the ceiling and the side walls, whose shapes change as the camera moves. */
  drawShell(pen: Pen, lens: Lens): void;
}

/** The bounds of a flat that is the whole back wall. */
export const WALL: Bounds = [-ROOM.side - 2, -ROOM.height - 2, ROOM.side * 2 + 4, ROOM.height + 4];
