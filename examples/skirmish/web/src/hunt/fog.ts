import { Graphics } from 'pixi.js';
import type { Maze } from '../generated/skirmish.ts';
import { COLOURS } from '../style.ts';

/**
 * Darkens what a hunter cannot see. It is only a picture: whoever is in the dark was never sent.
 */
export class Fog extends Graphics {
  update({ x, y }: { x: number; y: number }, { walls, sight }: Maze): void {
    this.clear();
    // A ring so wide that it covers the rest of the screen.
    this.circle(x, y, 2 * sight).stroke({ color: COLOURS.fog, width: 2 * sight });
    const far = (atX: number, atY: number): number[] => [x + (atX - x) * 60, y + (atY - y) * 60];
    for (const [[left, top], [right, bottom]] of walls) {
      if (right < x - sight || left > x + sight || bottom < y - sight || top > y + sight) continue;
      // A box casts the same shadow as its two diagonals.
      for (const [first, second] of [
        [top, bottom],
        [bottom, top],
      ] as const) {
        const shadow = [left, first, right, second, ...far(right, second), ...far(left, first)];
        this.poly(shadow).fill(COLOURS.fog);
      }
    }
  }
}
