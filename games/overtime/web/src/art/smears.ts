import type { AttackPicture } from '../generated/overtime.ts';
import type { Dressed } from './figure/body.ts';
import { drawHand } from './figure/hands.ts';
import { WHITE } from './palette.ts';
import type { Pen } from './pen.ts';
import type { MoveAnimation, Smear } from './poses/pose-set.ts';
import { px, ramp, scatter } from './vector.ts';

/** Each is drawn in a square 100 across, which is stretched over the move's hit box. */
const SHAPES: Record<Smear, string> = {
  thrust: 'M-10 16 78 6Q100 14 102 50T78 94L-10 84 72 78Q88 70 88 50T72 22Z',
  rise: 'M0 104C70 96 112 60 96 14Q88 -4 60 0C84 30 66 78 0 104Z',
  chop: 'M-30 -26C50 -30 112 20 100 76Q94 98 68 100C88 50 50 0-30 -26Z',
  sweep: 'M-4 62C30 112 104 112 101 48Q99 14 70 0C96 60 50 92-4 62Z',
  rush: 'M-150 -6 50 -10Q104 4 106 50T50 110L-150 106 44 96Q86 84 88 50T44 4ZM-210 30H-90L-210 34ZM-240 68H-110L-240 72Z',
  flurry: 'M-90 4 60 -2Q102 10 104 50T60 102L-90 96 54 92Q92 80 93 50T54 8Z',
};
/** How much of a move's recovery its trail lingers for. */
const LINGER = 0.25;

/** Draws the trail of a strike over its hit box, which shows a player how far the move reaches. */
export function drawSmear(
  pen: Pen,
  { smear, hold }: MoveAnimation,
  attack: AttackPicture,
  dressed: Dressed,
): void {
  const { part, progress, hitBox } = attack;
  const lingering = part === 'recovery' && !hold ? ramp(progress, LINGER, 0) * 0.6 : 0;
  const alpha = part === 'active' ? 0.9 : lingering;
  if (!smear || alpha === 0) return;
  const width = px(hitBox.right - hitBox.left);
  const height = px(hitBox.top - hitBox.bottom);
  pen.place({ at: [px(hitBox.left), -px(hitBox.top)], alpha }, () => {
    pen.place({ scale: [width / 100, height / 100] }, () => {
      pen.place({ at: [-5, 0] }, () => pen.wash(SHAPES[smear], dressed.outfit.accent));
      pen.wash(SHAPES[smear], WHITE);
    });
    if (smear !== 'flurry' || part !== 'active') return;
    for (let fist = 0; fist < 5; fist++) {
      const reach = 0.55 + scatter(fist + Math.floor(progress * 12) * 5) * 0.35;
      pen.place(
        { at: [width * reach, height * (0.12 + fist * 0.18)], turn: (fist - 2) * 0.15 },
        () => {
          pen.wash('M-8 -10-80 0-8 10Z', dressed.outfit.accent);
          drawHand(pen, 'fist', dressed.outfit.skin, dressed.character.hand);
        },
      );
    }
  });
}
