import {
  blend,
  COFFEE,
  INK,
  PAPER,
  RED,
  SKY,
  SLATE,
  STEEL,
  TEAL,
  WHITE,
  YELLOW,
} from './palette.ts';
import { box, oval, type Pen, star } from './pen.ts';
import type { Item } from './poses/pose.ts';
import type { Bounds } from './sprite-cache.ts';

/** The ruler's length, from the hand that holds it to its tip. */
export const RULER_LENGTH = 112;

const LEATHER = '#b3264f';

/** All that each item's drawing touches. */
export const ITEM_BOUNDS: Record<Item, Bounds> = {
  cup: [-14, -39, 44, 61],
  ruler: [-29, -12, RULER_LENGTH + 34, 24],
  ledger: [-25, -51, 66, 78],
  book: [-3, -67, 66, 134],
  stamp: [-27, -41, 83, 82],
  calculator: [-25, -32, 50, 64],
  plane: [-45, -25, 92, 50],
  mug: [-10, -76, 72, 96],
};

/** What fighters hold and throw, each about the place where it is gripped, pointing along +x. */
export const ITEMS: Record<Item, (pen: Pen) => void> = {
  cup(pen) {
    pen.solid('M-6 -24H22L18 16H-2Z', PAPER, 3, () => pen.wash(box(-8, -12, 32, 17), '#c98b5e'));
    pen.wash(oval(11, -3, 4, 5), COFFEE);
    pen.shape('M-9 -24V-29H-4L-2 -34H18L20 -29H25V-24Z', WHITE, 2.4);
  },

  ruler(pen) {
    pen.shape(box(-24, -7, RULER_LENGTH + 24, 14, 2), YELLOW, 3);
    pen.wash(box(-24, 3, RULER_LENGTH + 24, 4), '#e0a526');
    pen.line('M20 -7v8m10 -8v4m10 -4v8m10 -8v4m10 -4v8m10 -8v4m10 -4v8m10 -8v4m10 -4v8', 1.6);
  },

  ledger(pen) {
    pen.shape(box(-14, -44, 50, 66, 3), PAPER, 3);
    pen.solid(box(-20, -46, 50, 66, 4), LEATHER, 3, () => {
      pen.wash('M-20 -46h9v66h-9Z', blend(LEATHER, INK, 0.4));
      pen.wash('M30 -46v12l-12 -12ZM30 20v-12l-12 12ZM-4 -34h24v13h-24Z', YELLOW);
    });
  },

  book(pen) {
    pen.shape('M2 0 28 -62 36 -58 14 0 36 58 28 62Z', LEATHER, 3);
    pen.shape('M12 0 34 -56Q50 -34 18 0Q50 34 34 56Z', PAPER, 2.4);
    pen.shape('M16 0Q36 -24 58 -28Q46 -6 16 0Q48 4 56 24Q34 22 16 0Z', WHITE, 2);
  },

  stamp(pen) {
    pen.solid('M-22 0C-22 -18 2 -16 4 -7L22 -9V9L4 7C2 16-22 18-22 0Z', '#c9793f', 3);
    pen.solid(box(20, -36, 22, 72, 4), '#e0a866', 4);
    pen.shape(box(43, -33, 8, 66, 2), RED, 2.6);
  },

  calculator(pen) {
    pen.solid(box(-20, -27, 40, 54, 6), STEEL, 3);
    pen.shape(box(-13, -20, 26, 11, 2), '#c8f7c5', 1.8);
    pen.line('M-11 0h1M-1 0h1M-11 9h1M-1 9h1M-11 18h1M-1 18h1', 6, SLATE);
    pen.line('M10 9v9', 6.5, RED);
    pen.line('M9.5 0h1', 6, TEAL);
  },

  plane(pen) {
    pen.shape('M42 0-28 20-20 2Z', blend(PAPER, SLATE, 0.45), 2.6);
    pen.shape('M42 0-40 -20-24 0-38 9Z', WHITE, 2.6);
    pen.line('M42 0H-24', 1.8);
    pen.line('M-24 -12-4 -7M-20 -6-8 -4', 1.6, SKY);
  },

  mug(pen) {
    pen.cord('M14 -22C-8 -24-8 6 14 4', 5, WHITE, 2.6);
    pen.solid(box(12, -34, 44, 48, 6), WHITE, 5);
    pen.place({ at: [36, -10] }, () => pen.shape(star(5, 6, 13), YELLOW, 1.6));
    pen.line('M26 -44q-6 -8 0 -14t0 -14M42 -44q-6 -8 0 -14', 3, STEEL);
  },
};
