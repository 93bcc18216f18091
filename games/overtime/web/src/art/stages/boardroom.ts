import { dress } from '../cast.ts';
import { letter } from '../lettering.ts';
import { blend, INK, ORANGE, PAPER, RED, STEEL, TEAL, WHITE, YELLOW } from '../palette.ts';
import { box, oval, type Pen } from '../pen.ts';
import type { Bounds } from '../sprite-cache.ts';
import { AQUARIUM, drawFooting, PLANT, SHARK, TROPHY } from './furniture.ts';
import { EYE, type Lens } from './lens.ts';
import { drawOnlooker, ONLOOKER, type Onlooker } from './onlookers.ts';
import { CITY, drawSkyline } from './skyline.ts';
import { type Flat, ROOM, type Stage, WALL } from './stage.ts';

const WINDOW: Bounds = [-560, -640, 1120, 580];
const PANES = 5;
const WALNUT = '#7a3f45';
const BRASS = '#e0a526';
const SUNLIGHT = '#ffc46b';

const SKY: Flat = {
  spot: [0, EYE, 9],
  size: 10,
  bounds: [-CITY.side, -440, CITY.side * 2, 640],
  haze: 0,
  paint(pen) {
    pen.wash(box(...this.bounds), pen.fade(-360, 40, '#5a3591', '#c4508f', '#ff8a6b', '#ffcf7d'));
    pen.glow([0, -90], 300, '#fff0b0', 0.7);
    pen.wash(oval(0, -90, 104), pen.fade(-194, 14, '#fff7cf', '#ffd35c'));
    for (const [x, y, scale] of [
      [-330, -210, 1.2],
      [250, -150, 1],
      [-90, -96, 0.7],
      [520, -250, 1.3],
      [-640, -130, 1],
    ] as const) {
      pen.place({ at: [x, y], scale, alpha: 0.75 }, () => {
        pen.line('M-90 0H100M-40 -14H44', 18, '#ffb3a1');
        pen.line('M-60 9H130', 7, '#ffdcae');
      });
    }
    pen.place({ at: [0, 30] }, () =>
      drawSkyline(pen, { seed: 12, colour: '#d9718a', light: '#ffd9a0', height: 110, width: 44 }),
    );
  },
};

const TOWERS: Flat = {
  spot: [0, EYE - 200, 2.5],
  size: 3.4,
  bounds: [-CITY.side, -200, CITY.side * 2, 360],
  haze: 0,
  paint: (pen) =>
    drawSkyline(pen, { seed: 77, colour: '#8a4180', light: SUNLIGHT, height: 150, width: 72 }),
};

const BLIMP: Flat = {
  spot: [0, EYE + 1050, 4],
  size: 4.4,
  bounds: [-96, -40, 184, 88],
  haze: 0.25,
  paint(pen) {
    pen.shape('M-56 -6-86 -32-90 0-86 32-56 6ZM-14 26h40l-6 16h-28Z', RED, 2);
    pen.shape(oval(0, 0, 82, 32), '#ffe3d0', 2);
    letter(pen, 'SYNERGY', [2, 0], { size: 16, colour: RED, finish: 'plain' });
  },
  move: ({ tick }) => ({ at: [((tick / 7 + 560) % 1700) - 850, Math.sin(tick / 70) * 5] }),
};

const BACK_WALL: Flat = {
  spot: [0, 0, ROOM.back],
  bounds: WALL,
  haze: 0.25,
  paint(pen) {
    pen.wash(box(...WALL), WALNUT);
    for (let x = -920; x < 920; x += 46)
      pen.line(box(x, -700, 0.1, 540), 2, blend(WALNUT, INK, 0.3));
    pen.shape(box(-930, -170, 1860, 180), blend(WALNUT, INK, 0.25), 2.5);
    pen.cord('M-930 -170H930', 6, BRASS, 2);
    pen.context.clearRect(...WINDOW);
    const [left, top, width, height] = WINDOW;
    for (let pane = 0; pane < PANES; pane++) {
      pen.place({ at: [left + (pane * width) / PANES, top] }, () => {
        pen.place({ alpha: 0.08 }, () => pen.wash('M150 0h60L60 580H0Z', WHITE));
        pen.cord(box(0, 0, width / PANES, height), 9, '#4a2c48', 2);
      });
    }
    pen.place({ at: [-740, -420] }, () => drawFounder(pen));
    pen.place({ at: [740, -420] }, () => drawSlide(pen));
  },
};

function drawFounder(pen: Pen): void {
  const { character, outfit } = dress('boss');
  pen.solid(box(-112, -140, 224, 280, 6), BRASS, 6);
  const canvas = box(-92, -120, 184, 240);
  pen.shape(canvas, '#2f6b63', 2.5);
  pen.inside(canvas, () => {
    pen.glow([0, -30], 120, YELLOW, 0.5);
    pen.place({ at: [-22, 196], scale: 1.2 }, () => {
      character.drawTorso(pen, outfit);
      character.drawNeckwear(pen, outfit, 0);
      pen.place({ at: [16, -176] }, () => character.drawHead(pen, outfit, 'keen'));
    });
    // Old varnish, so that nobody takes it for a fighter.
    pen.place({ alpha: 0.45 }, () => pen.wash(canvas, '#6b4a1f'));
  });
}

function drawSlide(pen: Pen): void {
  pen.shape(box(-130, -130, 260, 240), PAPER, 2.5);
  pen.shape(box(-142, -146, 284, 18, 8), STEEL, 2.5);
  letter(pen, 'BONUSES', [0, -94], { size: 22, colour: INK, finish: 'plain' });
  pen.shape('M-24 22 46 8A72 72 0 1 0 48 22Z', TEAL, 2.5);
  pen.shape('M0 20 72 8V20Z', ORANGE, 2);
  letter(pen, 'ME', [-34, -6], { size: 22, colour: WHITE, finish: 'plain' });
  letter(pen, 'YOU', [92, 46], { size: 13, colour: INK, finish: 'plain' });
}

const TABLE: Flat = {
  spot: [0, 0, 0.3],
  bounds: [-540, -190, 1080, 204],
  paint(pen) {
    drawFooting(pen, 520);
    pen.solid(box(-450, -104, 900, 102, 4), '#5c2f42', 8, () => {
      for (let x = -426; x < 420; x += 172) pen.line(box(x, -78, 160, 56, 4), 2, BRASS);
    });
    pen.shape('M-480 -138H480L524 -112H-524Z', pen.fade(-138, -112, '#f0a070', '#b85c4a'), 3);
    pen.solid(box(-528, -113, 1056, 18, 6), '#8a4a3a', 3);
    for (const x of [-390, -190, 20, 220, 420]) {
      pen.place({ at: [x, -122] }, () => {
        pen.shape('M-70 2-62 -9H-16L-18 2Z', PAPER, 1.6);
        pen.shape('M6 0 4 -24H22L20 0Z', '#cdeffc', 1.8);
      });
    }
  },
};

/** A member of the board: their chair, themself, and the score that they hold up for a good blow. */
function director(x: number, score: string | null, onlooker: Onlooker): Flat[] {
  const isAsleep = onlooker.mien === 'asleep';
  const chair: Flat = {
    spot: [x, 100, 0.38],
    bounds: [-66, -180, 132, 184],
    paint: (pen) => pen.solid(box(-60, -174, 120, 174, 30), '#8f2f52', 9),
  };
  const member: Flat = {
    spot: [x, 226, 0.35],
    bounds: ONLOOKER,
    paint: (pen) => drawOnlooker(pen, onlooker),
    move: ({ tick, excitement }) =>
      isAsleep
        ? { at: [0, 12 + Math.sin(tick / 30) * 3], turn: 0.12 }
        : { at: [0, Math.sin(tick / 45 + x) * 2 - excitement * 9] },
  };
  if (score === null) return [chair, member];
  const card: Flat = {
    spot: [x + 62, 130, 0.33],
    bounds: [-36, -190, 72, 194],
    haze: 0.15,
    paint(pen) {
      pen.cord('M0 0V-70', 16, onlooker.clothes, 3);
      pen.cord('M0 -80V-130', 4, '#e0a866', 2);
      pen.shape(oval(0, -82, 12), onlooker.skin, 3);
      pen.shape(box(-31, -184, 62, 56, 5), WHITE, 3);
      letter(pen, score, [0, -156], { size: 26, colour: INK, finish: 'plain' });
    },
    move: ({ excitement }) => ({
      at: [0, (1 - excitement) * 70],
      scale: Math.min(1, excitement * 1.6),
    }),
  };
  return [chair, member, card];
}

function drawShell(pen: Pen, lens: Lens): void {
  const { side, height, back } = ROOM;
  const whole = [lens.nearest, back] as const;
  pen.wash(lens.tile(0, [-side, side], whole), '#5e3350');
  pen.wash(lens.tile(height, [-side, side], whole), '#3a2140');
  const boards = new Path2D();
  const beams = new Path2D();
  for (let x = -side; x < side; x += 184) {
    boards.addPath(lens.tile(0, [x, x + 92], whole));
    beams.addPath(lens.tile(height, [x + 74, x + 110], whole));
  }
  pen.wash(boards, '#683955');
  pen.wash(beams, '#54304c');
  pen.shape(lens.tile(0, [-760, 760], [-0.1, 0.2]), '#7d2c52', 1.2);
  pen.line(lens.tile(0, [-730, 730], [-0.082, 0.17]), 2.5, '#c98548');
  const shafts = new Path2D();
  const [left, , width] = WINDOW;
  for (let pane = 0; pane < PANES; pane++) {
    const [from, to] = [
      left + (pane * width) / PANES + 16,
      left + ((pane + 1) * width) / PANES - 16,
    ];
    shafts.addPath(
      lens.polygon(
        [from, 0, 0.22],
        [to, 0, 0.22],
        [to * 1.3, 0, lens.nearest],
        [from * 1.3, 0, lens.nearest],
      ),
    );
  }
  pen.place({ alpha: 0.17 }, () => pen.wash(shafts, SUNLIGHT));
  for (const x of [-side, side]) {
    pen.shape(lens.panel(x, [0, height], whole), blend(WALNUT, INK, 0.42), 1.2);
    pen.shape(lens.panel(x, [0, 170], whole), blend(WALNUT, INK, 0.58), 1.2);
    pen.shape(lens.panel(x, [330, 520], [0.14, 0.34]), '#a87a34', 1.5);
    pen.shape(lens.panel(x, [348, 502], [0.16, 0.315]), '#3c5a63', 1.2);
    const peaks = [
      [348, 0.16],
      [450, 0.2],
      [400, 0.235],
      [476, 0.27],
      [348, 0.315],
    ] as const;
    pen.wash(lens.polygon(...peaks.map(([y, depth]) => [x, y, depth] as const)), '#7f9a94');
  }
}

/** The top floor at sunset, with the board in session. */
export const BOARDROOM: Stage = {
  haze: '#4a2350',
  window: WINDOW,
  outside: [SKY, BLIMP, TOWERS],
  inside: [
    BACK_WALL,
    { ...PLANT, spot: [-610, 0, 0.4] },
    { ...PLANT, spot: [610, 0, 0.4] },
    ...director(-400, '9', {
      skin: '#f5d0b5',
      hair: '#e4e6f2',
      haircut: 'curls',
      clothes: '#2f8f8a',
      gaze: 1,
      mien: 'stern',
      hasGlasses: true,
    }),
    ...director(-200, '10', {
      skin: '#8f5a3c',
      hair: '#2b2140',
      haircut: 'parting',
      clothes: '#4a56c9',
      gaze: 1,
      mien: 'agog',
    }),
    ...director(0, null, {
      skin: '#f7ad91',
      hair: '#e4e6f2',
      haircut: 'tufts',
      clothes: '#6b6f94',
      gaze: 1,
      mien: 'asleep',
    }),
    ...director(200, '8', {
      skin: '#e0a878',
      hair: '#3b2a50',
      haircut: 'bob',
      clothes: '#d9773a',
      gaze: -1,
      mien: 'stern',
    }),
    ...director(400, '3', {
      skin: '#c4855a',
      hair: '#aab3cf',
      haircut: 'tufts',
      clothes: '#3f4a7d',
      gaze: -1,
      mien: 'stern',
      hasGlasses: true,
    }),
    TABLE,
    { ...AQUARIUM, spot: [-872, 0, 0.06], haze: 0.15 },
    {
      ...SHARK,
      spot: [-872, 200, 0.06],
      haze: 0.1,
      move: ({ tick }) => ({
        at: [Math.sin(tick / 70) * 52, Math.sin(tick / 31) * 9],
        scale: [Math.tanh(Math.cos(tick / 70) * 6), 1],
      }),
    },
    { ...TROPHY, spot: [856, 0, 0.06], haze: 0.15 },
  ],
  drawShell,
};
