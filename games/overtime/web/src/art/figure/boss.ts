import { blend, INK, PAPER, RED, SKY, shade, WHITE, YELLOW } from '../palette.ts';
import { box, oval } from '../pen.ts';
import type { Character } from './character.ts';
import { drawBrows, drawEyes, drawMouth, drawSweat, type Features } from './face.ts';

const FEATURES: Features = {
  eyes: [
    [3, -11],
    [24, -11],
  ],
  eyeSize: [6.5, 6.5],
  browWidth: 6.5,
  mouth: [16, 27],
  mouthSize: 1.15,
  lips: INK,
  calm: { eyes: 'open', lids: 0.25, scowl: 0.3, mouth: 'frown' },
};

const SKULL =
  'M-28 -14C-28 -34-14 -43 2 -43C20 -43 32 -33 33 -14C34 -6 43 4 44 22C45 40 29 47 9 47C-15 47-36 39-36 16C-36 4-29 -4-28 -14Z';
const MOUSTACHE =
  'M19 6C8 2-2 8-8 14C-12 17-16 15-18 12C-18 26 4 28 19 17C30 26 52 24 52 10C49 13 46 13 43 11C37 5 28 3 19 6Z';
const BARREL =
  'M-48 14C-62 -10-60 -50-66 -90C-72 -128-48 -156-4 -158C36 -159 60 -138 64 -108C66 -94 78 -76 78 -46C78 -16 64 6 46 18C20 30-24 30-48 14Z';

/** A barrel on short legs, held up by braces. */
export const BOSS: Character = {
  build: {
    leg: 120,
    ankle: 16,
    arm: 138,
    hips: 26,
    neck: [14, 146],
    leadShoulder: [42, 118],
    rearShoulder: [-44, 118],
    head: [5, 28],
  },
  outfits: [
    {
      accent: YELLOW,
      skin: '#f7ad91',
      hair: '#e4e6f2',
      top: PAPER,
      sleeves: PAPER,
      trousers: '#7557c9',
      shoes: '#8a4f32',
      trim: YELLOW,
    },
    {
      accent: SKY,
      skin: '#a86b48',
      hair: '#3b3350',
      top: SKY,
      sleeves: SKY,
      trousers: '#3f8f63',
      shoes: '#e8dcc0',
      trim: PAPER,
    },
  ],
  arm: [28, 21, 23, 15],
  leg: [30, 20, 14],
  torso: [-74, -166, 158, 200],
  sleeve: 0.04,
  hand: 1.75,
  hasPinstripes: true,

  drawHead(pen, { skin, hair }, face) {
    const flush = face === 'fierce' || face === 'braced' ? blend(skin, RED, 0.22) : skin;
    pen.solid(SKULL, flush, 6, () => {
      pen.line('M8 -36Q18 -35 23 -29', 4, blend(flush, WHITE, 0.6));
      pen.line('M4 41Q16 44 28 40', 2, shade(shade(flush)));
    });
    pen.line('M-14 -37q10 -16 30 -9M-18 -34q6 -21 24 -19', 2.4);
    pen.solid('M-18 -24C-28 -30-36 -26-42 -28L-38 -19-46 -14-39 -9-43 0-30 6-17 -2Z', hair, 3);
    pen.shape(oval(-22, 4, 7, 9), flush, 2.8);
    pen.line('M-20 0Q-25 2-22 8', 2);
    drawEyes(pen, FEATURES, face, flush);
    drawBrows(pen, FEATURES, face, hair);
    drawMouth(pen, FEATURES, face);
    pen.place({ at: [0, -2] }, () => pen.solid(MOUSTACHE, hair, 3));
    pen.shape(oval(21, 0, 10, 8), blend(flush, RED, 0.25), 2.4);
    pen.wash(oval(24, -3, 3, 2), blend(flush, WHITE, 0.6));
    drawSweat(pen, face, [-8, -28]);
  },

  drawTorso(pen, { top, trousers, trim }) {
    pen.solid(BARREL, top, 16, () => {
      pen.cord('M-24 -160Q-8 -100-10 -26M48 -150Q66 -90 64 -30', 10, trim, 2.2);
      const waist = 'M-70 -34Q10 -8 90 -38V40H-70Z';
      pen.shape(waist, shade(trousers), 3);
      pen.inside(waist, () => {
        pen.wash(oval(22, -14, 68, 40), trousers);
        const stripes =
          'M-40 -30-34 30M-20 -30-17 30M0 -30V30M20 -30 18 30M40 -30 34 30M60 -30 48 30';
        pen.line(stripes, 1.4, blend(trousers, WHITE, 0.4));
      });
      pen.shape('M-17 -31h14v12h-14ZM58 -37h12v12h-12Z', '#d9a521', 2);
      pen.line('M36 -48v.1M36 -34v.1', 4);
    });
    pen.shape('M-22 -150 24 -122 6 -108-26 -134ZM54 -144 26 -122 46 -112 58 -130Z', WHITE, 2.6);
  },

  drawNeckwear(pen, _, sway) {
    pen.place({ at: [26, -120], turn: sway * 0.8 - 0.12 }, () => {
      pen.shape('M-5 8H6L14 52 1 66-12 52Z', RED, 3);
      pen.line('M-5 26 7 21M-8 42 9 34M-7 55 11 47', 3, blend(RED, WHITE, 0.5));
      pen.shape(box(-8, -4, 17, 14, 4), RED, 2.6);
    });
  },

  drawShoe(pen, { shoes }) {
    const brogue = 'M-15 -5H12C18 0 26 -2 34 0C43 2 45 9 44 14H-17C-19 8-17 0-15 -5Z';
    pen.solid(brogue, shoes, 2, () => {
      pen.line('M28 3Q34 3 37 6', 2.6, blend(shoes, WHITE, 0.55));
      pen.line('M-20 13H46', 4);
    });
  },
};
