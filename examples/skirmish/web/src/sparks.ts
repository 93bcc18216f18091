import { Graphics } from 'pixi.js';
import type { Burst } from './generated/skirmish.ts';
import { COLOURS, METRE } from './style.ts';

type Point = [x: number, y: number];

/** How far from a hunter's middle a shot is first seen. */
const MUZZLE = 34;

interface Effect {
  lifeMs: number;
  /** Draws it when this share of its life is `left`. */
  draw(on: Graphics, left: number): void;
}

/** What shows for a moment where something happened, and fades. */
export class Sparks extends Graphics {
  #effects: (Effect & { startedMs: number })[] = [];

  add(burst: Burst): void {
    this.#effects.push({ ...effectOf(burst), startedMs: performance.now() });
  }

  update(): void {
    const now = performance.now();
    this.#effects = this.#effects.filter(({ startedMs, lifeMs }) => now < startedMs + lifeMs);
    this.clear();
    for (const { draw, startedMs, lifeMs } of this.#effects)
      draw(this, 1 - (now - startedMs) / lifeMs);
  }
}

function effectOf(burst: Burst): Effect {
  const fromMetres = ([x, y]: Point): Point => [x * METRE, y * METRE];
  if ('goal' in burst) return ring(fromMetres(burst.goal), 36, 210, COLOURS.highlight, 1100);
  if ('kick' in burst) return ring(fromMetres(burst.kick), 10, 45, COLOURS.highlight, 300);
  if ('bounce' in burst) return ring(fromMetres(burst.bounce), 6, 27, 0xffffff, 200);
  if ('wound' in burst) return ring(burst.wound, 8, 40, COLOURS.blood, 300);
  if ('fall' in burst) return ring(burst.fall, 20, 90, COLOURS.blood, 700);
  return tracer(...burst.shot);
}

/** So many sparks, which fly out as far as `reach`. */
function ring([x, y]: Point, count: number, reach: number, color: number, lifeMs: number): Effect {
  function draw(on: Graphics, left: number): void {
    for (let index = 0; index < count; index++) {
      const angle = (2 * Math.PI * index) / count;
      const distance = reach * (1 - left * left) * (index % 2 === 0 ? 1 : 0.7);
      on.circle(x + distance * Math.cos(angle), y + distance * Math.sin(angle), 1 + 4 * left);
    }
    on.fill({ color, alpha: left });
  }
  return { lifeMs, draw };
}

function tracer([x, y]: Point, to: Point): Effect {
  const share = Math.min(MUZZLE / Math.hypot(to[0] - x, to[1] - y), 1);
  const muzzle: Point = [x + (to[0] - x) * share, y + (to[1] - y) * share];
  function draw(on: Graphics, left: number): void {
    const style = { color: COLOURS.highlight, alpha: left };
    on.poly([...muzzle, ...to], false).stroke({ ...style, width: 1 + 3 * left });
    on.circle(...muzzle, 11 * left * left).fill(style);
  }
  return { lifeMs: 220, draw };
}
