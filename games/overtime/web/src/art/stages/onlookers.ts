import { INK, PAPER, WHITE } from '../palette.ts';
import { box, oval, type Pen } from '../pen.ts';
import type { Bounds } from '../sprite-cache.ts';

const HAIRCUTS = {
  curls:
    'M-28 4C-46 -4-42 -28-28 -32C-26 -50-4 -52 2 -46C14 -54 32 -44 30 -30C46 -24 42 0 28 4C28 -10 18 -18 0 -18S-28 -10-28 4Z',
  parting: 'M-27 0C-34 -24-18 -38 2 -38S34 -24 27 0C24 -10 20 -16 14 -20C2 -12-12 -14-20 -16Z',
  bob: 'M-22 24C-42 22-38 -38 0 -38S42 22 22 24C26 10 24 -4 20 -14H-20C-24 -4-26 10-22 24Z',
  tufts: 'M-22 -18C-38 -20-38 2-27 6ZM22 -18C38 -20 38 2 27 6Z',
};

export interface Onlooker {
  skin: string;
  hair: string;
  haircut: keyof typeof HAIRCUTS;
  clothes: string;
  /** Which way they look: 1 is to the right. */
  gaze: 1 | -1;
  mien: 'agog' | 'stern' | 'asleep';
  hasGlasses?: boolean;
}

export const ONLOOKER: Bounds = [-56, -58, 112, 180];

/** A colleague from the waist up, about the middle of their head. */
export function drawOnlooker(pen: Pen, onlooker: Onlooker): void {
  const { skin, hair, haircut, clothes, gaze, mien, hasGlasses } = onlooker;
  pen.solid('M-48 118C-52 60-44 32-14 28H14C44 32 52 60 48 118Z', clothes, 7, () => {
    pen.shape('M-14 26 0 62 14 26Z', PAPER, 2);
    pen.line('M-32 70V118M32 70V118', 2);
  });
  pen.solid(box(-27, -32, 54, 64, 26), skin, 4);
  pen.solid(HAIRCUTS[haircut], hair, 3);
  pen.place({ at: [gaze * 3, 0], scale: [gaze, 1] }, () => {
    if (mien === 'asleep') {
      pen.line('M-16 0q6 6 12 0M5 0q6 6 12 0', 2.6);
      pen.wash(oval(1, 18, 4, 5), INK);
      return;
    }
    for (const x of [-10, 10]) {
      pen.shape(oval(x, 0, hasGlasses ? 8.5 : 6.5), WHITE, hasGlasses ? 2.6 : 1.6);
      pen.wash(oval(x + 2.5, 1, 3), INK);
    }
    if (mien === 'agog') pen.wash(oval(1, 19, 5, 6), INK);
    else pen.line('M-6 20Q1 16 8 20M-18 -12-4 -8M18 -12 4 -8', 2.8);
  });
}
