import { letter, measure } from '../art/lettering.ts';
import { INK, PAPER, RED, TEAL, WHITE, YELLOW } from '../art/palette.ts';
import { box, type Pen, polygon, star } from '../art/pen.ts';
import { HEIGHT } from '../art/stages/lens.ts';
import { easeOut, lerp, type Point, ramp } from '../art/vector.ts';
import type { Announcement } from './announcer.ts';
import type { FrameState } from './frame-state.ts';

type Backing = 'tape' | 'burst';

const SLAM_TICKS = 9;
/** A verdict goes low in the picture, to leave the winner's face clear. */
const STYLES: Record<
  Announcement['kind'],
  { backing: Backing; ground: string; colour: string; y: number }
> = {
  round: { backing: 'tape', ground: PAPER, colour: YELLOW, y: 188 },
  fight: { backing: 'burst', ground: YELLOW, colour: RED, y: 226 },
  finish: { backing: 'burst', ground: RED, colour: WHITE, y: 226 },
  verdict: { backing: 'tape', ground: TEAL, colour: WHITE, y: 586 },
  victory: { backing: 'tape', ground: RED, colour: YELLOW, y: 586 },
  pause: { backing: 'tape', ground: YELLOW, colour: WHITE, y: 230 },
};

/** An announcement, slapped across the stage. */
export class Banner {
  /** No title means that whatever comes next is to be in place at once. */
  private shown: { title?: string; sinceTick: number } = { title: '', sinceTick: 0 };

  reset(): void {
    this.shown = { sinceTick: 0 };
  }

  advance({ announcement, tick }: FrameState): void {
    const title = announcement?.title ?? '';
    if (title === this.shown.title) return;
    this.shown = { title, sinceTick: this.shown.title === undefined ? -Infinity : tick };
  }

  /** Draws the announcement if it has this backing. A burst goes behind the fighters. */
  draw(pen: Pen, { announcement, tick, lens, reducedMotion }: FrameState, backing: Backing): void {
    if (announcement === null || STYLES[announcement.kind].backing !== backing) return;
    const { kind, title, detail } = announcement;
    if (kind === 'pause') {
      pen.place({ alpha: 0.6 }, () => pen.wash(box(-lens.width / 2, 0, lens.width, HEIGHT), INK));
    }
    const { ground, colour, y } = STYLES[kind];
    // A match on hold may have a clock that stands still.
    const isStill = reducedMotion || kind === 'pause';
    const landed = isStill
      ? 1
      : easeOut(ramp(Math.abs(tick - this.shown.sinceTick), 0, SLAM_TICKS));
    const size = Math.min(backing === 'burst' ? 88 : 54, (lens.width * 0.62) / measure(title, 1));
    const half = measure(title, size) / 2;
    pen.place({ at: [0, y], turn: lerp(-0.2, -0.04, landed), scale: lerp(1.7, 1, landed) }, () => {
      if (detail) {
        pen.shape(box(-270, size, 540, 46, 4), INK);
        pen.text(detail, [0, size + 26], { size: 25, colour: PAPER, width: 510 });
      }
      const shape = backing === 'tape' ? tape(half + 56, size) : burst(half + 150, size * 1.45);
      pen.place({ at: [7, 9] }, () => pen.shape(shape, INK));
      pen.shape(shape, ground, 4.5);
      letter(pen, title, [0, -2], { size, colour, finish: 'title' });
    });
  }
}

function tape(halfWidth: number, halfHeight: number): Path2D {
  const torn = [-1, -0.6, -0.2, 0.2, 0.6, 1].map(
    (y, tooth): Point => [halfWidth + (tooth % 2) * 12, y * halfHeight],
  );
  return polygon(...torn, ...torn.map(([x, y]): Point => [-x, -y]));
}

function burst(halfWidth: number, halfHeight: number): Path2D {
  const path = new Path2D();
  path.addPath(star(16, 0.68, 1, 0.12), { a: halfWidth, d: halfHeight });
  return path;
}
