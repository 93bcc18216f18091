import { letter, measure } from '../art/lettering.ts';
import {
  blend,
  INK,
  ORANGE,
  PAPER,
  RED,
  SKY,
  SLATE,
  shade,
  WHITE,
  YELLOW,
} from '../art/palette.ts';
import { box, type Pen, polygon } from '../art/pen.ts';
import { drawBust } from '../art/portrait.ts';
import type { Face } from '../art/poses/pose.ts';
import { easeOut, lerp, ramp } from '../art/vector.ts';
import type { Action, FighterPicture, Picture } from '../generated/overtime.ts';
import { type FrameState, SEATS } from './frame-state.ts';
import { HudState } from './hud-state.ts';

/** The display spreads with the picture, up to this far from the middle. */
const MAX_REACH = 720;
const BAR_START = 66;
const HURRY_SECONDS = 10;
/** Below this share of their health a fighter looks worried. */
const LOW_HEALTH = 0.25;
const EMPTY = '#332f52';
const FACES: Partial<Record<Action, Face>> = {
  hitStun: 'hurt',
  tumble: 'hurt',
  down: 'hurt',
  held: 'shocked',
  blockStun: 'braced',
  knockedOut: 'out',
  cheer: 'happy',
  slump: 'glum',
};

/** Health, meter, names, rounds won, combos and the clock. */
export class Hud {
  private readonly hudStates = [new HudState(), new HudState()] as const;

  reset(): void {
    for (const hudState of this.hudStates) hudState.reset();
  }

  advance({ picture, tick }: FrameState): void {
    for (const seat of SEATS) this.hudStates[seat].advance(picture.fighters[seat], tick);
  }

  draw(pen: Pen, state: FrameState): void {
    const reach = Math.min(state.lens.width / 2, MAX_REACH);
    const barEnd = reach - 124;
    const { width } = state.lens;
    pen.wash(box(-width / 2, 0, width, 150), pen.fade(40, 150, `${INK}b0`, `${INK}00`));
    for (const seat of SEATS) {
      const side = seat === 0 ? -1 : 1;
      const fighter = state.picture.fighters[seat];
      const { accent } = state.cast[seat].outfit;
      pen.place({ scale: [side, 1] }, () =>
        drawHealth(pen, fighter, this.hudStates[seat].trail, barEnd, accent),
      );
      const pips = state.picture.training ? 0 : state.picture.roundsToWin;
      for (let round = 0; round < pips; round++) {
        pen.place({ at: [side * (BAR_START + 14 + round * 29), 85] }, () =>
          drawPip(pen, round < fighter.wins),
        );
      }
      pen.text(state.names[seat].replace(/\s+/g, ' '), [side * (barEnd - 6), 84], {
        size: 23,
        colour: PAPER,
        align: seat === 0 ? 'left' : 'right',
        width: barEnd - BAR_START - pips * 29 - 20,
      });
      drawMeter(pen, fighter, side, barEnd, state);
      pen.place({ at: [side * (reach - 68), 68], turn: side * 0.04 }, () =>
        this.drawBadge(pen, seat, state),
      );
      pen.place({ at: [side * Math.max(reach - 290, 250), 196] }, () =>
        this.drawCombo(pen, seat, state),
      );
    }
    pen.place({ at: [0, 56], turn: -0.04 }, () => drawClock(pen, state.picture));
  }

  /** A staff pass with a photograph. */
  private drawBadge(pen: Pen, seat: 0 | 1, state: FrameState): void {
    const { picture, cast, portraits, sprites, you } = state;
    const face = faceOf(picture.fighters[seat]);
    const dressed = cast[seat];
    const portrait = portraits[seat];
    const paint = (print: Pen): void => {
      print.wash(box(-46, -48, 104, 108, 10), INK);
      print.shape(box(-50, -52, 100, 104, 8), PAPER);
      const photograph = box(-43, -45, 86, 90, 4);
      print.shape(photograph, blend(dressed.outfit.accent, WHITE, 0.45), 1.5);
      print.inside(photograph, () =>
        print.place({ at: [0, 2], scale: [seat === 0 ? 0.82 : -0.82, 0.82] }, () =>
          drawBust(print, dressed, face, portrait),
        ),
      );
      print.shape(box(-9, -74, 18, 26, 3), dressed.outfit.accent, 2.5);
    };
    sprites.show(pen, {
      key: `badge ${seat} ${dressed.outfit.accent} ${portrait?.src ?? face}`,
      bounds: [-58, -72, 120, 136],
      scale: 1.5,
      paint,
    });
    if (you !== seat) return;
    pen.shape(box(-27, 42, 54, 21, 3), YELLOW, 2.5);
    letter(pen, 'YOU', [0, 53], { size: 11, colour: INK, finish: 'plain' });
  }

  private drawCombo(pen: Pen, seat: 0 | 1, { cast, reducedMotion }: FrameState): void {
    const { combo } = this.hudStates[seat];
    if (combo === null) return;
    const hits = String(combo.hits);
    const scale = reducedMotion ? 1 : lerp(1.6, 1, easeOut(ramp(combo.age, 0, 8)));
    pen.place({ turn: -0.07 }, () => {
      pen.place({ at: [-22 - measure(hits, 60) / 2, 0], scale }, () =>
        letter(pen, hits, [0, 0], { size: 60, colour: cast[seat].outfit.accent, finish: 'title' }),
      );
      letter(pen, 'HITS', [10, -12], { size: 28, colour: PAPER, anchor: 0, finish: 'title' });
      letter(pen, `${combo.damage} DAMAGE`, [4, 29], { size: 14, colour: PAPER, anchor: 0 });
    });
  }
}

/** Whether the clock is about to run out. */
export function isHurried({ phase, secondsLeft }: Picture): boolean {
  return phase === 'fight' && secondsLeft !== null && secondsLeft <= HURRY_SECONDS;
}

/** Seat 1's bar, which drains toward the clock. */
function drawHealth(
  pen: Pen,
  fighter: FighterPicture,
  trail: number,
  end: number,
  colour: string,
): void {
  const share = fighter.health / fighter.maxHealth;
  const upTo = (part: number, top = 27, bottom = 61): Path2D =>
    slanted(BAR_START, lerp(BAR_START, end, part), top, bottom, 61);
  pen.place({ at: [0, 5] }, () => pen.shape(upTo(1), INK, 4));
  pen.shape(upTo(1), EMPTY, 4);
  pen.wash(upTo(trail), WHITE);
  if (share > 0) pen.shape(upTo(share), shade(colour), 2);
  pen.wash(upTo(share, 27, 52), colour);
  pen.wash(upTo(share, 31, 35), blend(colour, WHITE, 0.5));
}

/** A battery, which says so when it is full. */
function drawMeter(
  pen: Pen,
  { meter, maxMeter }: FighterPicture,
  side: number,
  end: number,
  state: FrameState,
): void {
  const length = 190;
  const isFull = meter >= maxMeter;
  const pulse = state.reducedMotion ? 0 : (Math.sin(state.tick / 6) + 1) / 2;
  pen.place({ at: [side * (end - 8), 104], scale: [-side, 1] }, () => {
    pen.shape(box(length, 5, 7, 10, 2), isFull ? YELLOW : SLATE, 2.5);
    pen.shape(box(0, 0, length, 20, 4), EMPTY, 3);
    pen.wash(
      box(0, 0, (length * meter) / maxMeter, 20, 4),
      isFull ? blend(YELLOW, ORANGE, pulse * 0.7) : SKY,
    );
    if (!isFull) pen.line('M47.5 0v20M95 0v20M142.5 0v20', 2.5);
  });
  if (isFull)
    letter(pen, 'SUPER!', [side * (end - 8 - length / 2), 114], {
      size: 12,
      colour: INK,
      finish: 'plain',
    });
}

function drawPip(pen: Pen, isWon: boolean): void {
  pen.shape(box(-9, -9, 18, 18, 3), isWon ? YELLOW : SLATE, 2.8);
  if (isWon) pen.line('M-5 -1-1 5 8 -8', 3.8);
}

function drawClock(pen: Pen, picture: Picture): void {
  const note = 'M-44 -42H44V28L30 42H-44Z';
  pen.place({ at: [4, 5] }, () => pen.shape(note, INK));
  pen.shape(note, isHurried(picture) ? RED : YELLOW);
  pen.shape('M44 28H30V42Z', PAPER, 2);
  pen.place({ alpha: 0.12 }, () => pen.wash(box(-44, -42, 88, 13), INK));
  letter(pen, String(picture.secondsLeft ?? '∞'), [0, 3], {
    size: 35,
    colour: INK,
    finish: 'plain',
  });
}

/** A bar that leans away from the clock, by more the higher it is above `base`. */
function slanted(left: number, right: number, top: number, bottom: number, base: number): Path2D {
  const high = (base - top) * 0.3;
  const low = (base - bottom) * 0.3;
  return polygon(
    [left + high, top],
    [right + high, top],
    [right + low, bottom],
    [left + low, bottom],
  );
}

function faceOf({ action, health, maxHealth, attack }: FighterPicture): Face {
  if (attack?.id === 'super') return 'fierce';
  return FACES[action] ?? (health / maxHealth < LOW_HEALTH ? 'braced' : 'calm');
}
