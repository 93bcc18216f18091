import { blend, ORANGE, PAPER, RED, shade, TEAL, WHITE, YELLOW } from '../palette.ts';
import { box, oval } from '../pen.ts';
import type { Character } from './character.ts';
import { drawBrows, drawEyes, drawMouth, drawSweat, type Features } from './face.ts';

const FEATURES: Features = {
  eyes: [
    [1, -3],
    [22, -3],
  ],
  eyeSize: [7.5, 6.5],
  browWidth: 0.8,
  mouth: [11, 24],
  mouthSize: 0.76,
  lips: '#a3163f',
  calm: { eyes: 'open', lids: 0.45, scowl: 0.22, mouth: 'flat' },
};

const SKULL =
  'M-25 -10C-26 -30-12 -37 2 -37C19 -37 29 -27 29 -10L29 6C28 19 23 32 15 39C11 41 6 40 2 37C-12 29-24 14-25 -10Z';
const HAIR =
  'M-21 14C-33 6-36 -10-32 -23C-26 -41-6 -46 10 -44C26 -42 36 -30 32 -14C29 -21 24 -26 17 -29C10 -20-2 -16-13 -14C-13 -7-15 -1-17 3Z';
const SPECTACLES =
  'M-14 -13Q0 -10 11 -8C12 2 8 7 1 7C-7 7-10 0-14 -13ZM37 -13Q26 -10 15 -8C14 2 17 7 23 7C30 7 33 0 37 -13Z';
const WAISTCOAT =
  'M-24 2C-22 -12-15 -22-16 -34C-18 -50-28 -62-30 -78C-22 -87-10 -89 0 -89S22 -87 29 -78C34 -66 33 -56 26 -48C19 -40 18 -30 19 -22L25 0 14 12 7 -2-3 12Z';

/** Tall, thin and severe, in a tailed waistcoat. */
export const AUDITOR: Character = {
  build: {
    leg: 164,
    ankle: 20,
    arm: 108,
    hips: 10,
    neck: [2, 94],
    leadShoulder: [21, 75],
    rearShoulder: [-23, 75],
    head: [3, 32],
  },
  outfits: [
    {
      accent: TEAL,
      skin: '#c4855a',
      hair: '#5b3a82',
      top: TEAL,
      sleeves: PAPER,
      trousers: '#1f8f96',
      shoes: '#b3264f',
      trim: RED,
    },
    {
      accent: ORANGE,
      skin: '#f5d0b5',
      hair: '#c9cfe6',
      top: ORANGE,
      sleeves: '#ffe9c2',
      trousers: '#b8503c',
      shoes: '#4a3f78',
      trim: '#4a56c9',
    },
  ],
  arm: [13, 8.5, 10, 7],
  leg: [17.5, 10.5, 13],
  torso: [-38, -118, 78, 136],
  sleeve: 0.72,
  hand: 0.88,
  hasPinstripes: false,

  drawHead(pen, { skin, hair, trim }, face) {
    pen.place({ at: [-22, -42] }, () => {
      pen.cord('M-27 -10 20 -20', 4, YELLOW, 2.2);
      pen.shape('M-28 -13-38 -8-27 -7Z', PAPER, 1.8);
      pen.line('M18 -19.6 21 -20.2', 4, RED);
      pen.solid(oval(-2, -5, 18, 17), hair, 4, () =>
        pen.line('M-12 -4Q-8 -16 6 -14M-4 2Q0 -7 10 -6', 2, blend(hair, WHITE, 0.35)),
      );
    });
    pen.solid(SKULL, skin, 5, () => pen.line('M-7 13Q-2 15 0 20', 2, shade(skin)));
    pen.solid(HAIR, hair, 4, () =>
      pen.wash('M17 -30C8 -36-12 -34-30 -18C-20 -38 2 -44 17 -36Z', '#e8e4f5'),
    );
    pen.shape(oval(-19, 5, 5.5, 7.5), skin, 2.6);
    pen.shape('M-20 13-15 21-20 29-25 21Z', YELLOW, 1.8);
    pen.wash(SPECTACLES, blend(skin, WHITE, 0.3));
    drawEyes(pen, FEATURES, face, skin);
    pen.cord(SPECTACLES, 1.8, trim, 1.2);
    pen.place({ at: [0, -4] }, () => drawBrows(pen, FEATURES, face, hair));
    pen.wash('M14 3 33 14 17 17Z', skin);
    pen.line('M16 5 33 14 19 17', 2.6);
    drawMouth(pen, FEATURES, face);
    drawSweat(pen, face, [-10, -20]);
  },

  drawTorso(pen, { top, sleeves, skin }) {
    pen.shape(box(-4, -112, 13, 28, 5), shade(skin));
    pen.solid(WAISTCOAT, top, 8, () => {
      pen.shape('M-12 -92 10 -46 20 -92Z', sleeves, 2);
      pen.line('M10 -46Q7 -24 7 -2M-12 -20H-2', 2);
      pen.line('M12 -38v.1M11 -27v.1M11 -16v.1', 4.5, YELLOW);
      pen.line('M11 -27Q4 -10-6 -20', 1.6, YELLOW);
    });
    pen.shape('M-8 -99Q3 -95 13 -99L14 -87Q3 -82-10 -87Z', sleeves, 2.4);
  },

  drawNeckwear(pen, { trim }, sway) {
    pen.place({ at: [8, -84], turn: sway * 0.7 }, () => {
      pen.shape('M0 0-7 23 0 19 3 4 8 21 13 17Z', trim, 2);
      pen.shape('M0 0-12 -6V7ZM0 0 12 -6V7Z', trim, 2);
    });
  },

  drawTails(pen, { top }, sway) {
    pen.place({ at: [-8, -10], turn: sway * 0.8 + 0.15 }, () =>
      pen.shape('M-13 -4C-26 20-34 50-36 84L-19 64-10 80C2 56 14 26 16 -4Z', shade(top)),
    );
  },

  drawShoe(pen, { shoes }) {
    const boot = 'M-9 -6H8C11 4 22 10 36 15L37 18H10L-3 10-4 18H-9C-13 8-11 2-9 -6Z';
    pen.solid(boot, shoes, 2, () => pen.line('M14 9 24 13', 2, blend(shoes, WHITE, 0.5)));
  },
};
