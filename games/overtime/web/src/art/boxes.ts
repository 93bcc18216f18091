import type { BoxKind, Rect } from '../generated/overtime.ts';
import { INK, PAPER, RED, YELLOW } from './palette.ts';
import { box, type Pen } from './pen.ts';
import { px } from './vector.ts';

/** Each kind has its own line and filling, so that none is told by colour alone. */
const STYLES: Record<
  BoxKind,
  { colour: string; dash: number[]; hatches: number[]; alpha: number }
> = {
  hurt: { colour: '#8cff7a', dash: [], hatches: [], alpha: 0.14 },
  hit: { colour: RED, dash: [], hatches: [1], alpha: 0.2 },
  throw: { colour: YELLOW, dash: [], hatches: [1, -1], alpha: 0.1 },
  push: { colour: PAPER, dash: [7, 9], hatches: [], alpha: 0 },
};
const HATCH_GAP = 16;

/** Draws one of the rules' boxes, about the origin that it is measured from. */
export function drawBox(pen: Pen, kind: BoxKind, { left, right, bottom, top }: Rect): void {
  const { colour, dash, hatches, alpha } = STYLES[kind];
  const width = px(right - left);
  const height = px(top - bottom);
  const outline = box(0, 0, width, height);
  const hatching = new Path2D();
  for (const slope of hatches) {
    for (let x = -height; x < width + height; x += HATCH_GAP) {
      hatching.moveTo(x, height);
      hatching.lineTo(x + height * slope, 0);
    }
  }
  pen.place({ at: [px(left), -px(top)] }, () => {
    pen.place({ alpha }, () => pen.wash(outline, colour));
    pen.inside(outline, () => pen.line(hatching, 2, colour));
    pen.context.setLineDash(dash);
    pen.cord(outline, 2.5, colour, 1.2);
  });
}

/** Says which box is which, in a strip about the origin. */
export function drawLegend(pen: Pen): void {
  pen.place({ alpha: 0.85 }, () => pen.wash(box(-250, -19, 500, 38, 8), INK));
  for (const [index, kind] of (['hit', 'hurt', 'throw', 'push'] as const).entries()) {
    pen.place({ at: [index * 118 - 232, 0] }, () => {
      drawBox(pen, kind, { left: 0, right: 32_000, bottom: -11_000, top: 11_000 });
      pen.text(kind, [41, 0], { size: 19, colour: PAPER, align: 'left', width: 68 });
    });
  }
}
