import { type Dressed, down, drawBody } from '../art/figure/body.ts';
import { skeleton } from '../art/figure/skeleton.ts';
import { letter } from '../art/lettering.ts';
import { INK, WHITE, YELLOW } from '../art/palette.ts';
import { oval, type Pen, star } from '../art/pen.ts';
import { POSE_SETS, poseOf } from '../art/poses/acting.ts';
import { mix, UPRIGHT } from '../art/poses/pose.ts';
import { drawSmear } from '../art/smears.ts';
import { add, clamp, lerp, type Point, px, ramp } from '../art/vector.ts';
import type { Action } from '../generated/overtime.ts';
import type { FrameState } from './frame-state.ts';

/** How quickly one pose gives way to the next, and how quickly a tie settles. */
const POSE_LAG_TICKS = 1.5;
const SWAY_LAG_TICKS = 4;
const LYING: readonly Action[] = ['down', 'knockedOut'];

/** One fighter on the stage. Its pen is at the middle of the floor. */
export class Figure {
  private pose = UPRIGHT;
  private sway = 0;
  private tick = -Infinity;

  constructor(readonly seat: 0 | 1) {}

  /** Has the next pose taken at once. */
  reset(): void {
    this.tick = -Infinity;
  }

  /** Eases toward the fighter's pose, except that a strike is drawn exactly where it hits. */
  advance({ picture, tick }: FrameState): void {
    const fighter = picture.fighters[this.seat];
    const target = poseOf(fighter, {
      tick,
      opponent: picture.fighters[this.seat === 0 ? 1 : 0],
      intro: picture.phase === 'intro' ? picture.phaseProgress : 1,
      isPosing: picture.superFreeze?.seats[this.seat] ?? false,
    });
    const share = (lagTicks: number): number =>
      1 - Math.exp(-Math.abs(tick - this.tick) / lagTicks);
    const isExact = fighter.attack?.part === 'active' || fighter.action === 'held';
    this.pose = isExact ? target : mix(this.pose, target, share(POSE_LAG_TICKS), 0);

    const drag = px(fighter.vx) * fighter.facing * 0.05 + ramp(px(fighter.vy), 0, -20) * 1.1;
    const jolt = (target.lean - this.pose.lean) * 0.05 + Math.sin(tick / 8) * 0.05;
    this.sway = lerp(this.sway, clamp(drag + jolt, -1.2, 1.2), share(SWAY_LAG_TICKS));
    this.tick = tick;
  }

  drawShadow(pen: Pen, { picture, cast }: FrameState): void {
    const { x, y, facing, action } = picture.fighters[this.seat];
    const size = ramp(px(y) + this.pose.shift[1], 700, 0);
    const spread = (LYING.includes(action) ? 150 : 66) + cast[this.seat].character.build.hips;
    const shadow = oval(px(x) + this.pose.shift[0] * facing, 0, spread * size, 13 * size);
    pen.place({ alpha: 0.42 }, () => pen.wash(shadow, INK));
  }

  /** `tint` makes a silhouette of it. */
  draw(pen: Pen, state: FrameState, tint: string | null): void {
    const { picture, tick, reducedMotion } = state;
    const fighter = picture.fighters[this.seat];
    const dressed = state.cast[this.seat];
    const { attack } = fighter;
    const isRattled = picture.hitstop && !picture.pause && !attack && !reducedMotion;
    const at: Point = [px(fighter.x) + (isRattled ? Math.sin(tick * 2.4) * 4 : 0), -px(fighter.y)];
    const { pose, sway } = this;
    const shape = (colour: string): void =>
      pen.silhouette(colour, () => drawBody(pen, dressed, pose, { sway }));
    pen.place({ at, scale: [fighter.facing, 1] }, () => {
      if (tint) return shape(tint);
      if (attack?.id === 'super' && attack.part === 'active' && !reducedMotion) {
        pen.place({ at: [-26, 0] }, () => shape(dressed.outfit.accent));
      }
      if (attack) drawSmear(pen, POSE_SETS[fighter.id].moves[attack.id], attack, dressed);
      drawBody(pen, dressed, pose, { sway, sprites: state.sprites });
      if (fighter.action === 'knockedOut' && fighter.y === 0) {
        pen.place({ at: this.head(dressed) }, () => drawDaze(pen, tick));
      }
    });
  }

  /** Points out the local player's fighter before a round, and throughout if both look alike. */
  drawMarker(pen: Pen, { picture, cast, you }: FrameState): void {
    const { fighters, phase } = picture;
    const isNeeded = phase === 'intro' || (phase === 'fight' && fighters[0].id === fighters[1].id);
    if (you !== this.seat || !isNeeded) return;
    const { x, y, facing } = fighters[this.seat];
    const head = this.head(cast[this.seat]);
    pen.place({ at: [px(x) + head[0] * facing, head[1] - px(y) - 86] }, () => {
      pen.shape('M-27 -13H27V12H7L0 21-7 12H-27Z', YELLOW, 2.5);
      letter(pen, 'YOU', [0, 0], { size: 12, colour: INK, finish: 'plain' });
    });
  }

  private head({ character }: Dressed): Point {
    return down(add(skeleton(character.build, this.pose).head, this.pose.shift));
  }
}

function drawDaze(pen: Pen, tick: number): void {
  for (const offset of [0, 2.1, 4.2]) {
    const angle = tick / 9 + offset;
    const at: Point = [Math.cos(angle) * 42, Math.sin(angle) * 10 - 68];
    pen.place({ at, turn: angle }, () =>
      pen.shape(star(5, 5, 11), offset === 0 ? WHITE : YELLOW, 2),
    );
  }
}
