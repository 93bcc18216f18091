import { shade } from '../palette.ts';
import type { Pen } from '../pen.ts';

const FIST = 'M-11 -8C-8 -14 4 -14 10 -12C16 -10 16 9 11 12C4 15-8 13-11 8Z';
const PALM = 'M-11 -7C-6 -11 2 -11 7 -9V10C0 13-8 11-11 7Z';
const FINGERS = 'M4 -6 19 -11M5 0 22 -1M4 6 19 9M-4 -7 1 -18';

/** Draws a hand about its middle, pointing along +x with the thumb on top. */
export function drawHand(
  pen: Pen,
  shape: 'fist' | 'open' | 'point',
  skin: string,
  size: number,
): void {
  const outline = 3.2 / size;
  pen.place({ scale: size }, () => {
    if (shape === 'open') {
      pen.line(FINGERS, 7 + outline * 2);
      pen.shape(PALM, skin, outline);
      pen.line(FINGERS, 7, skin);
      pen.line('M-4 -1Q0 2-1 6', outline * 0.6, shade(skin));
      return;
    }
    if (shape === 'point') pen.cord('M6 -8H28', 7, skin, outline);
    pen.shape(FIST, skin, outline);
    pen.wash('M-11 5C-4 9 6 9 14 5L11 12C4 15-8 13-11 8Z', shade(skin));
    pen.line('M7 -4H14M7 3H14M-4 -4Q3 -1 4 -9', outline * 0.65);
  });
}
