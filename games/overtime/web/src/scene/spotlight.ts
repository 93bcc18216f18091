import { letter, measure } from '../art/lettering.ts';
import { INK, NIGHT, RED, WHITE, YELLOW } from '../art/palette.ts';
import { box, type Pen, polygon } from '../art/pen.ts';
import { drawBust } from '../art/portrait.ts';
import { HEIGHT } from '../art/stages/lens.ts';
import { easeOut, type Point, px, ramp, rotate, scatter, TAU } from '../art/vector.ts';
import type { Tables } from '../generated/overtime.ts';
import { type FrameState, SEATS } from './frame-state.ts';

/** How much of a round's outro the knockout's flash lasts for, at most. */
const KNOCKOUT_FLASH = 0.16;

/** Whether the fight is frozen on the blow that ended it, and drawn in silhouette. */
export function isKnockoutFlash({ announcement, picture, reducedMotion }: FrameState): boolean {
  const isKnockout = picture.fighters.some(({ health }) => health === 0);
  const isFrozen = picture.hitstop && picture.phaseProgress < KNOCKOUT_FLASH;
  return announcement?.kind === 'finish' && isKnockout && isFrozen && !reducedMotion;
}

/** The seat that has won the match, once it is celebrating. */
export function champion({ picture }: Pick<FrameState, 'picture'>): 0 | 1 | undefined {
  const { fighters, roundsToWin, phase } = picture;
  return SEATS.find(
    (seat) =>
      fighters[seat].action === 'cheer' && (phase === 'over' || fighters[seat].wins >= roundsToWin),
  );
}

/** Takes the light off the stage, behind the fighters, for a super, a knockout or the winner. */
export function drawSpotlight(pen: Pen, state: FrameState): void {
  const { picture, lens, tick, cast } = state;
  if (state.reducedMotion) return;
  const whole = box(-lens.width, -HEIGHT, lens.width * 2, HEIGHT * 3);
  const chest = (seat: 0 | 1): Point =>
    lens.project([px(picture.fighters[seat].x), px(picture.fighters[seat].y) + 190, 0]);
  const winner = champion(state);
  if (isKnockoutFlash(state)) {
    pen.wash(whole, YELLOW);
    pen.place({ at: chest(picture.fighters[0].health === 0 ? 0 : 1) }, () =>
      pen.wash(rays(0), RED),
    );
  } else if (picture.superFreeze) {
    const { seats, progress } = picture.superFreeze;
    const strength = Math.min(ramp(progress, -0.05, 0.12), ramp(progress, 1.05, 0.85));
    pen.place({ alpha: strength * 0.8 }, () => pen.wash(whole, INK));
    for (const seat of SEATS.filter((seat) => seats[seat])) {
      const { accent } = cast[seat].outfit;
      pen.place({ at: chest(seat), alpha: strength }, () => {
        pen.wash(rays(tick / 90), accent);
        pen.glow([0, 0], 380, WHITE, 1);
      });
    }
  } else if (winner !== undefined) {
    const [x, floor] = lens.project([px(picture.fighters[winner].x), 0, 0]);
    const beam = new Path2D(whole);
    beam.moveTo(x + 60, -HEIGHT / 4);
    beam.lineTo(x - 60, -HEIGHT / 4);
    beam.ellipse(x, floor, 230, 34, 0, Math.PI, 0, true);
    pen.place({ alpha: ramp(picture.phaseProgress, 0.45, 0.6) * 0.55 }, () => pen.wash(beam, INK));
  }
}

/** A strip with the face of whoever has started a super, and its name. */
export function drawCutIn(
  pen: Pen,
  { picture, lens, cast, portraits, reducedMotion }: FrameState,
  tables: Tables,
): void {
  if (picture.superFreeze === null) return;
  const { seats, progress } = picture.superFreeze;
  const offstage = reducedMotion
    ? 0
    : 1 - easeOut(ramp(progress, -0.03, 0.25)) + ramp(progress, 0.9, 1.05);
  for (const seat of SEATS.filter((seat) => seats[seat])) {
    const side = seat === 0 ? -1 : 1;
    const { accent } = cast[seat].outfit;
    const moves = tables.fighters.find(({ id }) => id === picture.fighters[seat].id)?.moves;
    const name = moves?.find(({ id }) => id === 'super')?.name ?? '';
    const length = measure(name, 36) + 350;
    const y = seat === 1 && seats[0] ? 490 : 628;
    pen.place({ at: [side * (lens.width / 2 + offstage * length), y], turn: side * 0.035 }, () => {
      pen.place({ scale: [-side, 1] }, () => {
        const strip = polygon([-20, -62], [length + 40, -62], [length, 62], [-20, 62]);
        pen.shape(strip, NIGHT, 5);
        pen.inside(strip, () => {
          pen.line(strip, 18, accent);
          pen.wash('M-20 -62H250L222 62H-20Z', accent);
          pen.place({ at: [130, -4], scale: 1.75 }, () =>
            drawBust(pen, cast[seat], 'fierce', portraits[seat]),
          );
        });
      });
      letter(pen, name, [-side * 270, 0], {
        size: 36,
        colour: WHITE,
        anchor: seat,
        finish: 'title',
      });
    });
  }
}

function rays(turn: number): Path2D {
  const path = new Path2D();
  for (let ray = 0; ray < 14; ray++) {
    const edge = (share: number): Point =>
      rotate([HEIGHT * 3, 0], turn + ((ray + share) * TAU) / 14);
    path.addPath(polygon([0, 0], edge(0), edge(0.1 + scatter(ray) * 0.3)));
  }
  return path;
}
