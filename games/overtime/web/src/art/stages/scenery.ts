import type { StageId } from '../../generated/overtime.ts';
import { box, type Pen } from '../pen.ts';
import type { SpriteCache } from '../sprite-cache.ts';
import { BOARDROOM } from './boardroom.ts';
import { CLOSE, type Lens } from './lens.ts';
import { OPEN_PLAN } from './open-plan.ts';
import { type Flat, type Mood, ROOM, type Stage } from './stage.ts';

const STAGES: Record<StageId, Stage> = { openPlan: OPEN_PLAN, boardroom: BOARDROOM };
const USUAL_HAZE = 0.3;

/** Covers the whole picture with a stage, whose flats are kept in `sprites`. */
export function drawScenery(
  pen: Pen,
  sprites: SpriteCache,
  id: StageId,
  lens: Lens,
  mood: Mood,
): void {
  const stage = STAGES[id];
  const show = (flat: Flat): void => {
    const { spot, bounds, size = 1 } = flat;
    const scale = size / (1 / CLOSE + spot[2]);
    const sprite = { key: flat, bounds, scale, paint: (on: Pen) => paint(on, flat, stage) };
    pen.place({ at: lens.project(spot), scale: lens.scaleAt(spot[2]) * size }, () =>
      pen.place(flat.move?.(mood) ?? {}, () => sprites.show(pen, sprite)),
    );
  };
  const [left, top, width, height] = stage.window;
  const [x, y] = lens.project([left, -top, ROOM.back]);
  const scale = lens.scaleAt(ROOM.back);
  // A clip on whole pixels needs no soft edge, which makes drawing through it much cheaper.
  const view = new Path2D();
  const snapped = (length: number): number =>
    Math.round(length * sprites.density) / sprites.density;
  view.rect(snapped(x), snapped(y), snapped(width * scale), snapped(height * scale));
  pen.inside(view, () => stage.outside.forEach(show));
  stage.drawShell(pen, lens);
  stage.inside.forEach(show);
}

function paint(pen: Pen, flat: Flat, stage: Stage): void {
  flat.paint(pen);
  pen.context.globalCompositeOperation = 'source-atop';
  pen.place({ alpha: flat.haze ?? USUAL_HAZE }, () => pen.wash(box(...flat.bounds), stage.haze));
}
