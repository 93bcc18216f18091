import { INK, WHITE } from './palette.ts';
import type { Pen } from './pen.ts';
import type { Point } from './vector.ts';

/** Marker-pen capitals: each one's width, and its strokes on a line 10 high. */
const GLYPHS: Record<string, readonly [width: number, strokes: string]> = {
  A: [7, 'M0 10 2.9 0H4.1L7 10M1.2 7.2H5.8'],
  B: [6, 'M0 0V10H3.3C7 10 7 4.8 3.2 4.8H0M0 0H3C6.3 0 6.3 4.8 3 4.8'],
  C: [6, 'M6 1.2C4 -1 0 -.4 0 5S4 11 6 8.8'],
  D: [6.4, 'M0 0V10H2.2C7.8 10 7.8 0 2.2 0Z'],
  E: [5.2, 'M5.2 0H0V10H5.2M0 4.9H4.2'],
  F: [5, 'M5.2 0H0V10M0 5.2H4.2'],
  G: [6.6, 'M6 1C4 -1 0 -.2 0 5C0 11 6.6 11.6 6.6 6.8V5.6H4'],
  H: [6, 'M0 0V10M6 0V10M0 5H6'],
  I: [0, 'M0 0V10'],
  J: [4.6, 'M4.6 0V7C4.6 10.8 .6 10.6 0 8.4'],
  K: [6, 'M0 0V10M5.8 0 .4 5.8M2.4 4.4 6 10'],
  L: [4.8, 'M0 0V10H5'],
  M: [8.6, 'M0 10V0H.5L4.3 7 8.1 0H8.6V10'],
  N: [6.4, 'M0 10V0H.4L6 10H6.4V0'],
  O: [7, 'M3.5 0C-1.2 0-1.2 10 3.5 10S8.2 0 3.5 0Z'],
  P: [5.8, 'M0 10V0H2.8C7 0 7 6 2.8 6H0'],
  Q: [7.2, 'M3.5 0C-1.2 0-1.2 10 3.5 10S8.2 0 3.5 0ZM4.6 7.8 7.2 10.8'],
  R: [6, 'M0 10V0H2.8C7 0 7 5.6 2.8 5.6H0M3.2 5.8 6 10'],
  S: [5.8, 'M5.4 .8C2-1.2-1 1 .4 3.4 1.4 5 4.6 4.8 5.5 6.6 6.8 9.6 2.8 11 0 9'],
  T: [6.4, 'M0 0H6.4M3.2 0V10'],
  U: [6.2, 'M0 0V6.4C0 11.2 6.2 11.2 6.2 6.4V0'],
  V: [6.8, 'M0 0 3.1 10H3.7L6.8 0'],
  W: [10.4, 'M0 0 2.2 10H2.6L5.2 2.4 7.8 10H8.2L10.4 0'],
  X: [6.2, 'M0 0 6.2 10M6.2 0 0 10'],
  Y: [6.4, 'M0 0 3.2 5.6 6.4 0M3.2 5.6V10'],
  Z: [5.8, 'M0 0H5.8L0 10H5.8'],
  0: [6, 'M3 0C-1 0-1 10 3 10S7 0 3 0Z'],
  1: [3, 'M0 1.8 2.6 0H3V10'],
  2: [5.8, 'M0 1.6C1.6-1.2 7-.4 5.4 3.8 4.6 5.8 1 7.6 0 10H5.8'],
  3: [5.8, 'M.2 .8C5.6-2 7.6 4.4 2.4 4.8 8 4.8 6.4 12.4 0 9.2'],
  4: [6.6, 'M5 10V0H4.4L0 7.2H6.6'],
  5: [5.8, 'M5.4 0H.8L.4 4.4C7.6 2 7.6 12.6 0 9.2'],
  6: [6, 'M5 .2C1-.8 0 3 0 6.4 0 11.2 6 11.2 6 7 6 3.6 1.6 3.6 .2 6'],
  7: [5.6, 'M0 0H5.8L2 10'],
  8: [6, 'M3 4.7C-.6 4-.4 0 3 0S6.6 4 3 4.7C-1 5.4-1 10 3 10S7 5.4 3 4.7'],
  9: [6, 'M1 9.8C5 10.8 6 7 6 3.6 6-1.2 0-1.2 0 3 0 6.4 4.4 6.4 5.8 4'],
  '.': [0, 'M0 9.9V10'],
  ',': [0, 'M.2 9.6-.4 11.4'],
  '!': [0, 'M0 0V5.6M0 9.9V10'],
  '?': [5, 'M0 1C4-2 8 3 2.4 5.6M2.4 9.9V10'],
  '-': [3, 'M0 5.6H3'],
  "'": [0, 'M.2 0-.2 2.2'],
  '∞': [12, 'M6 5C2-1-.2 3 0 5-.2 7 2 11 6 5S12.2 3 12 5C12.2 7 10 11 6 5'],
};
const SPACE = [1.5, ''] as const;
const WEIGHT = 2.9;
const GAP = 3.9;
const SLANT = 0.17;

export interface LetterStyle {
  /** The height of a capital's middle line, without the thickness of the stroke. */
  size: number;
  colour: string;
  /** Where along the words the given point is: 0 is their start, and 1 their end. */
  anchor?: number;
  /** `plain` is the stroke alone, `outlined` has ink round it, `title` a shadow and a shine too. */
  finish?: 'plain' | 'outlined' | 'title';
}

/** How wide `words` are when `size` high. */
export function measure(words: string, size: number): number {
  return (glyphsOf(words).reduce((sum, [width]) => sum + width + GAP, -GAP) * size) / 10;
}

/** Writes in the game's own capitals, which look the same whatever fonts a machine has. */
export function letter(pen: Pen, words: string, [x, y]: Point, style: LetterStyle): void {
  const { size, colour, anchor = 0.5, finish = 'outlined' } = style;
  const strokes = (at: Point, width: number, ink: string): void =>
    pen.place({ at }, () => {
      for (const [advance, path] of glyphsOf(words)) {
        pen.line(path, width, ink);
        pen.context.translate(advance + GAP, 0);
      }
    });
  pen.place({ at: [x - measure(words, size) * anchor, y], scale: size / 10 }, () => {
    pen.context.transform(1, 0, -SLANT, 1, 0, 0);
    if (finish === 'title') strokes([0.9, -3.9], WEIGHT + 1.9, INK);
    if (finish !== 'plain') strokes([0, -5], WEIGHT + (finish === 'title' ? 1.9 : 2.8), INK);
    strokes([0, -5], finish === 'plain' ? WEIGHT * 0.85 : WEIGHT, colour);
    if (finish === 'title') pen.place({ alpha: 0.45 }, () => strokes([-0.55, -5.55], 0.6, WHITE));
  });
}

function glyphsOf(words: string): (readonly [number, string])[] {
  return Array.from(words.toUpperCase(), (character) => GLYPHS[character] ?? SPACE);
}
