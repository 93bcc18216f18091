import type Phaser from 'phaser';
import type { FightEvent, Picture } from '../generated/overtime.ts';
import { FLOOR, PAPER, px, RED, YELLOW } from './look.ts';
import { box, oval, Pen, path, star } from './pen.ts';
import { easeOut, type Point, ramp, rotate } from './vector.ts';

/** Past this, as when a hidden tab catches up, the oldest effects make room. */
export const MAX_EFFECTS = 16;
const SHAKE_MS = 220;
const SHIELD = 0x9fd8ff;

interface Effect {
  startMs: number;
  lifeMs: number;
  at: Point;
  /** `t` runs from 0 to 1 over the effect's life. */
  paint(pen: Pen, t: number): void;
}

/**
 * Sparks, dust and shake. Each is drawn from its age alone, on the match's clock, so frame rate
 * changes nothing and they slow down and stop with a replay.
 */
export class Effects {
  private readonly graphics: Phaser.GameObjects.Graphics;
  private readonly reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
  private effects: Effect[] = [];
  private jolt = { startMs: 0, strength: 0 };

  constructor(scene: Phaser.Scene) {
    this.graphics = scene.add.graphics();
  }

  play(event: FightEvent, picture: Picture, nowMs: number): void {
    const start = (at: Point, lifeMs: number, paint: Effect['paint']): void => {
      this.effects = [...this.effects, { startMs: nowMs, lifeMs, at, paint }].slice(-MAX_EFFECTS);
    };
    if ('hit' in event) {
      const { x, y, button } = event.hit;
      const size = button === 'heavy' ? 1.15 : 0.8;
      start([px(x), FLOOR - px(y)], 560, (pen, t) => paintHit(pen.scaled(size, size), t));
      if (button === 'heavy') this.jolt = { startMs: nowMs, strength: 8 };
    } else if ('block' in event) {
      const { x, y, attacker } = event.block;
      const outward = px(picture.fighters[attacker]?.x ?? 0) < px(x) ? -1 : 1;
      start([px(x), FLOOR - px(y)], 240, (pen, t) => paintBlock(pen.scaled(outward, 1), t));
    } else if ('land' in event || 'jump' in event) {
      const { seat } = 'land' in event ? event.land : event.jump;
      start([px(picture.fighters[seat]?.x ?? 0), FLOOR], 300, paintDust);
    }
  }

  clear(): void {
    this.effects = [];
    this.jolt = { startMs: 0, strength: 0 };
  }

  draw(pan: number, nowMs: number): void {
    // A match's clock can be set back, by a rematch or a restart of the server.
    this.effects = this.effects.filter(
      ({ startMs, lifeMs }) => startMs <= nowMs && nowMs < startMs + lifeMs,
    );
    const pen = new Pen(this.graphics.clear().setX(-pan));
    for (const { at, startMs, lifeMs, paint } of this.effects) {
      paint(pen.at(at), (nowMs - startMs) / lifeMs);
    }
  }

  /** How far to knock the view aside. */
  shake(nowMs: number): number {
    const ageMs = nowMs - this.jolt.startMs;
    if (ageMs < 0 || ageMs > SHAKE_MS) this.jolt.strength = 0;
    if (this.reducedMotion.matches) return 0;
    return Math.sin(ageMs / 11) * this.jolt.strength * ramp(ageMs, SHAKE_MS, 0);
  }
}

/** A burst, and a flurry of sticky notes. */
function paintHit(pen: Pen, t: number): void {
  const burst = Math.min(0.6 + t * 6, ramp(t, 0.38, 0.2));
  if (burst > 0) {
    const flash = pen.at([0, 0], 0.3).scaled(burst, burst);
    flash.shape(star(8, 20, 46), YELLOW, 3);
    flash.wash(star(8, 11, 25), PAPER);
  }
  for (let n = 0; n < 7; n++) {
    const [x, y] = rotate([30 + easeOut(t) * (60 + (n % 3) * 26), 0], n * 0.9 + 0.5);
    const size = 11 * ramp(t, 1, 0.7);
    const note = pen.at([x, y + t * t * 70], n + t * 7);
    note.shape(box(-size / 2, -size / 2, size, size), [YELLOW, PAPER, RED][n % 3] ?? YELLOW, 2);
  }
}

/** A shield that bulges toward +x, with glancing sparks. */
function paintBlock(pen: Pen, t: number): void {
  const size = 0.9 + easeOut(t) * 0.4;
  const shield = pen.scaled(size * ramp(t, 1, 0.6), size);
  shield.shape(path('-14,-54 8,-38 20,-14 20,14 8,38 -14,54 -1,28 4,0 -1,-28'), SHIELD, 3);
  for (const angle of [-0.9, -0.35, 0.35, 0.9]) {
    pen.at([0, 0], angle).line(
      [
        [34 + t * 44, 0],
        [56 + t * 24, 0],
      ],
      4,
      SHIELD,
      1 - t,
    );
  }
}

function paintDust(pen: Pen, t: number): void {
  for (const reach of [-1, -0.6, 0.6, 1]) {
    const at: Point = [reach * (50 + easeOut(t) * 46), -6 - t * 12];
    pen.wash(oval(at, 9 + t * 9, 6 + t * 6), PAPER, 0.35 * (1 - t));
  }
}
