import { Graphics } from 'pixi.js';
import type { Look } from './generated/skirmish.ts';
import { COLOURS } from './style.ts';

/** Whatever a player wears, above a body of this radius. */
export class Headwear extends Graphics {
  readonly #radius: number;
  #look: Look | null = null;

  constructor(radius: number) {
    super({ y: -0.8 * radius });
    this.#radius = radius;
  }

  wear(look: Look | null): void {
    if (look === this.#look) return;
    this.#look = look;
    this.clear();
    const r = this.#radius;
    if (look === 'halo') {
      this.ellipse(0, -0.3 * r, 0.8 * r, 0.3 * r).stroke({ color: 0xfff6c9, width: 3 });
    } else if (look === 'crown') {
      const points = [
        -0.7, 0.2, -0.8, -0.7, -0.35, -0.3, 0, -0.85, 0.35, -0.3, 0.8, -0.7, 0.7, 0.2,
      ];
      this.poly(points.map((it) => it * r)).fill(COLOURS.highlight);
      this.stroke({ color: COLOURS.ink, width: 2 });
    }
  }
}
