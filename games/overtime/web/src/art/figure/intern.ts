import { blend, INK, PAPER, RED, SKY, shade, TEAL, WHITE, YELLOW } from '../palette.ts';
import { box, oval } from '../pen.ts';
import type { Character } from './character.ts';
import { drawBrows, drawEyes, drawMouth, drawSweat, type Features } from './face.ts';

const FEATURES: Features = {
  eyes: [
    [4, -2],
    [25, -2],
  ],
  eyeSize: [8, 9.5],
  browWidth: 2.4,
  mouth: [14, 21],
  mouthSize: 0.95,
  lips: INK,
  calm: { eyes: 'open', lids: 0, scowl: 0.2, mouth: 'smile' },
};

const SKULL =
  'M-31 -6C-33 -28-16 -36 2 -36C22 -36 34 -24 34 -4C34 4 37 9 35 16C31 30 20 36 8 36C-10 36-29 20-31 -6Z';
const HAIR =
  'M-24 14C-33 8-38 -2-37 -11L-47 -16-37 -23-44 -36-28 -36-28 -49-14 -42C-6 -52 6 -56 20 -57L15 -47C27 -51 38 -50 49 -45L39 -40C45 -36 48 -30 47 -23C40 -28 34 -27 28 -23C23 -27 15 -26 9 -21L6 -27C0 -23-7 -22-13 -22C-11 -13-13 -5-16 2Z';
const SHIRT =
  'M-25 3C-21 -20-27 -44-30 -62C-28 -75-14 -80 0 -80S28 -75 30 -62C30 -44 23 -22 26 2L15 11 7 1-4 12Q-16 10-25 3Z';

/** Small and wiry, in a shirt that will not stay tucked in. */
export const INTERN: Character = {
  build: {
    leg: 134,
    ankle: 17,
    arm: 96,
    hips: 11,
    neck: [2, 80],
    leadShoulder: [21, 65],
    rearShoulder: [-22, 65],
    head: [4, 31],
  },
  outfits: [
    {
      accent: RED,
      skin: '#ffcfa6',
      hair: '#f07a2b',
      top: RED,
      sleeves: RED,
      trousers: '#5b8fe0',
      shoes: PAPER,
      trim: YELLOW,
    },
    {
      accent: '#9be15d',
      skin: '#c98b5e',
      hair: '#4a56c9',
      top: '#9be15d',
      sleeves: '#9be15d',
      trousers: '#d9b382',
      shoes: YELLOW,
      trim: RED,
    },
  ],
  arm: [12.5, 10, 10.5, 7.5],
  leg: [17.5, 13.5, 11],
  torso: [-38, -102, 76, 120],
  sleeve: 0.04,
  hand: 1.08,
  hasPinstripes: false,

  drawHead(pen, { skin, hair }, face) {
    pen.solid(SKULL, skin, 5, () => {
      pen.place({ at: [-2, 6] }, () => pen.wash(HAIR, shade(skin)));
      pen.wash(oval(-3, 14, 8, 5), blend(skin, RED, 0.28));
      pen.line('M-7 12v.1M-1 11v.1M-3 16v.1M31 11v.1', 2, blend(skin, '#8a3b12', 0.6));
    });
    pen.solid(HAIR, hair, 5, () =>
      pen.line('M-12 -34Q-2 -45 8 -48M12 -37Q22 -44 32 -43', 3, blend(hair, WHITE, 0.45)),
    );
    pen.shape(oval(-22, 7, 7, 8.5), skin, 2.8);
    pen.line('M-20 4Q-25 5-22 10', 2);
    drawEyes(pen, FEATURES, face, skin);
    drawBrows(pen, FEATURES, face, shade(hair));
    pen.line('M18 7Q25 11 18 13', 2.4);
    drawMouth(pen, FEATURES, face);
    drawSweat(pen, face, [-10, -12]);
  },

  drawTorso(pen, { top, skin }) {
    pen.shape(box(-6, -96, 17, 24, 6), shade(skin));
    pen.solid(SHIRT, top, 9, () => {
      pen.line('M8 -66Q10 -30 7 1M-18 -8Q-10 -4-4 -8', 2, shade(shade(top)));
      pen.wash('M-8 -82 7 -62 16 -82Z', skin);
    });
    pen.shape('M-11 -84 7 -64-7 -61-17 -76ZM15 -84 7 -64 18 -63 22 -76Z', PAPER, 2.4);
  },

  drawNeckwear(pen, { trim }, sway) {
    pen.place({ at: [6, -66], turn: sway }, () => {
      pen.cord('M-9 3 1 28 9 3', 3, trim, 1.6);
      pen.place({ at: [1, 28], turn: sway * 0.6 }, () => {
        pen.shape(box(-10, 0, 20, 25, 3), WHITE, 2.4);
        pen.wash(box(-10, 0, 20, 6, 2), TEAL);
        pen.wash(oval(0, 12, 4), SKY);
        pen.line('M-5 20H5', 2);
      });
    });
  },

  drawShoe(pen, { shoes, top }) {
    const upper = 'M-13 -7H10C14 0 22 1 30 3C38 5 40 10 39 15H-15C-17 8-15 0-13 -7Z';
    pen.solid(upper, shoes, 2, () => {
      pen.wash('M-18 -8H-5L-1 10H-18ZM26 0Q22 6 24 10H42V0Z', top);
      pen.line('M-18 10H42M9 -1 6 3M15 1 12 5', 2);
      pen.wash(box(-18, 11, 60, 6), WHITE);
    });
  },
};
