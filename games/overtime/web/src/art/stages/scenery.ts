import type { StageId } from '../../generated/overtime.ts';
import { box, type Pen } from '../pen.ts';
import { Prints } from '../prints.ts';
import { BOARDROOM } from './boardroom.ts';
import { CLOSE, type Lens } from './lens.ts';
import { OPEN_PLAN } from './open-plan.ts';
import { type Flat, type Mood, ROOM, type Stage } from './stage.ts';

const STAGES: Record<StageId, Stage> = { openPlan: OPEN_PLAN, boardroom: BOARDROOM };
const USUAL_HAZE = 0.3;

/** Draws stages, and keeps each flat as an image. */
export class Scenery {
  private readonly prints = new Prints<Flat>();

  /** `density` is device pixels to one of the picture's. */
  constructor(private readonly density: number) {}

  /** Covers the whole picture. */
  draw(pen: Pen, id: StageId, lens: Lens, mood: Mood): void {
    const stage = STAGES[id];
    const show = (flat: Flat): void => {
      const { spot, bounds, size = 1 } = flat;
      const density = (this.density * size) / (1 / CLOSE + spot[2]);
      pen.place({ at: lens.project(spot), scale: lens.scaleAt(spot[2]) * size }, () =>
        pen.place(flat.move?.(mood) ?? {}, () =>
          this.prints.show(pen, flat, bounds, density, (on) => paint(on, flat, stage)),
        ),
      );
    };
    const [left, top, width, height] = stage.window;
    const [x, y] = lens.project([left, -top, ROOM.back]);
    const scale = lens.scaleAt(ROOM.back);
    const view = box(x, y, width * scale, height * scale);
    pen.inside(view, () => stage.outside.forEach(show));
    stage.drawShell(pen, lens);
    stage.inside.forEach(show);
  }

  release(): void {
    this.prints.release();
  }
}

function paint(pen: Pen, flat: Flat, stage: Stage): void {
  flat.paint(pen);
  pen.context.globalCompositeOperation = 'source-atop';
  pen.place({ alpha: flat.haze ?? USUAL_HAZE }, () => pen.wash(box(...flat.bounds), stage.haze));
}
