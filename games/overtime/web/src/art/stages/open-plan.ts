import { letter } from '../lettering.ts';
import {
  blend,
  INK,
  NIGHT,
  ORANGE,
  PAPER,
  RED,
  SLATE,
  STEEL,
  TEAL,
  WHITE,
  YELLOW,
} from '../palette.ts';
import { box, oval, type Pen, star } from '../pen.ts';
import type { Bounds } from '../sprite-cache.ts';
import { scatter } from '../vector.ts';
import { COOLER, COPIER, cubicle, PLANT, SWIVEL_CHAIR, VENDING_MACHINE } from './furniture.ts';
import { EYE, type Lens } from './lens.ts';
import { drawOnlooker, ONLOOKER, type Onlooker } from './onlookers.ts';
import { CITY, drawSkyline } from './skyline.ts';
import { type Flat, ROOM, type Stage, WALL } from './stage.ts';

const WINDOW: Bounds = [-520, -600, 1040, 410];
const PLASTER = '#454c8f';
const LAMPLIGHT = '#ffe9a8';
const LAMPS = [-330, 330];

const SKY: Flat = {
  spot: [0, EYE, 9],
  size: 10,
  bounds: [-CITY.side, -420, CITY.side * 2, 520],
  haze: 0,
  paint(pen) {
    pen.wash(box(...this.bounds), pen.fade(-340, 20, '#141543', '#33297a', '#a04f96'));
    for (let dot = 0; dot < 150; dot++) {
      const at = [(scatter(dot) * 2 - 1) * CITY.side, -110 - scatter(dot + 0.3) * 300] as const;
      pen.place({ at, alpha: 0.3 + scatter(dot + 0.6) * 0.7 }, () =>
        pen.wash(dot % 9 === 0 ? star(4, 1.4, 6) : oval(0, 0, 1.2), PAPER),
      );
    }
    pen.glow([70, -205], 140, '#c9c2ff', 0.6);
    pen.wash(oval(70, -205, 44), '#fff6d6');
    pen.line('M56 -220h.1', 18, '#eadcb8');
    pen.line('M86 -192h.1M60 -186h.1', 10, '#eadcb8');
    drawSkyline(pen, { seed: 3, colour: '#43358a', light: '#b49ae8', height: 130, width: 46 });
  },
};

const TOWERS: Flat = {
  spot: [0, EYE, 2.5],
  size: 3.4,
  bounds: [-CITY.side, -210, CITY.side * 2, 300],
  haze: 0,
  paint: (pen) =>
    drawSkyline(pen, { seed: 41, colour: '#1e1b4d', light: YELLOW, height: 160, width: 78 }),
};

const AIRLINER: Flat = {
  spot: [0, EYE + 1650, 6],
  size: 7,
  bounds: [-90, -10, 112, 20],
  haze: 0,
  paint(pen) {
    pen.place({ alpha: 0.25 }, () => pen.wash('M-16 0-90 -2V3Z', PAPER));
    pen.wash('M18 1Q12 -3-10 -2L-16 -8V2H-2L-8 8 6 2Z', STEEL);
    pen.wash(oval(-15, -7, 2), RED);
  },
  move: ({ tick }) => ({ at: [((tick / 3 + 500) % 1500) - 750, 0] }),
};

const BACK_WALL: Flat = {
  spot: [0, 0, ROOM.back],
  bounds: WALL,
  haze: 0.22,
  paint(pen) {
    pen.wash(box(...WALL), pen.fade(-ROOM.height, 0, '#33386f', PLASTER, PLASTER));
    pen.shape(box(-930, -150, 1860, 160), '#363b75', 2.5);
    pen.shape(box(-930, -22, 1860, 30), '#272a58', 2.5);
    pen.context.clearRect(...WINDOW);
    drawWindows(pen);
    pen.place({ at: [-720, -400] }, () => drawWhiteboard(pen));
    pen.place({ at: [720, -400] }, () => drawSafetySign(pen));
    pen.place({ at: [720, -545], scale: 0.85 }, () => {
      pen.shape(oval(0, 0, 50), RED);
      pen.shape(oval(0, 0, 40), PAPER, 2);
      pen.line('M0 -34v4M0 34v-4M-34 0h4M34 0h-4', 3, SLATE);
      pen.line('M-3 -21 0 0-15 -26', 4.5);
    });
  },
};

function drawWindows(pen: Pen): void {
  const [left, top, width, height] = WINDOW;
  for (const [pane, slats] of [5, 2, 1, 3].entries()) {
    pen.place({ at: [left + (pane * width) / 4, top] }, () => {
      pen.place({ alpha: 0.06 }, () => pen.wash('M120 0h70L70 410H0ZM210 0h18L108 410H90Z', WHITE));
      for (let slat = 0; slat < slats; slat++)
        pen.shape(box(4, 8 + slat * 16, 252, 11, 2), '#7d86c4', 1.5);
      pen.line(box(232, 10, 0.1, 90 + slats * 14), 2, STEEL);
      pen.cord(box(0, 0, width / 4, height), 12, SLATE, 2.5);
    });
  }
  pen.solid(box(left - 24, top + height, width + 48, 18, 4), '#7d86c4', 4);
}

function drawWhiteboard(pen: Pen): void {
  pen.shape(box(-140, -110, 280, 200, 6), STEEL);
  pen.shape(box(-131, -101, 262, 182, 3), '#b9c0e6', 1.5);
  letter(pen, 'MORALE', [-112, -74], { size: 20, colour: '#4a56c9', anchor: 0, finish: 'plain' });
  pen.line('M-110 -48V62H104', 3.5, SLATE);
  pen.line('M-100 -22-64 -38-30 4 0 -12 44 44 64 34 96 128M76 114 97 130 104 104', 6, RED);
  pen.place({ at: [88, -58], turn: 0.14 }, () => {
    pen.shape(box(-22, -22, 44, 44), YELLOW, 1.8);
    pen.line('M-8 -7v2M8 -7v2M-10 12Q0 2 10 12', 3);
  });
}

function drawSafetySign(pen: Pen): void {
  pen.solid(box(-130, -80, 260, 160, 8), '#2f9e77', 5);
  for (const [line, words] of ['DAYS WITHOUT', 'AN INCIDENT'].entries()) {
    letter(pen, words, [0, -52 + line * 30], { size: 17, colour: PAPER, finish: 'plain' });
  }
  pen.place({ at: [0, 36], turn: -0.1 }, () => {
    pen.shape(box(-30, -32, 60, 66, 3), PAPER, 2.5);
    letter(pen, '0', [0, 2], { size: 38, colour: RED, finish: 'plain' });
  });
}

/** Someone who peeps over a partition, and stands up for the good parts. */
function colleague(x: number, onlooker: Onlooker): Flat {
  return {
    spot: [x, 240, 0.36],
    bounds: ONLOOKER,
    paint: (pen) => drawOnlooker(pen, onlooker),
    move: ({ tick, excitement }) => ({
      at: [0, Math.sin(tick / 40 + x) * 5 - excitement * (50 + Math.sin(tick / 3 + x) * 7)],
    }),
  };
}

function lamp(x: number): Flat {
  return {
    spot: [x, ROOM.height - 44, 0.2],
    bounds: [-150, -44, 300, 444],
    haze: 0,
    paint(pen) {
      pen.wash('M-56 168H56L150 400H-150Z', pen.fade(168, 400, `${LAMPLIGHT}55`, `${LAMPLIGHT}00`));
      pen.line('M0 -44V120', 4);
      pen.wash('M-18 -44H18Q16 -30 0 -30T-18 -44Z', INK);
      pen.shape(oval(0, 168, 22, 16), '#fffbe6', 2.5);
      pen.solid('M-12 116H12V128C40 132 56 148 60 168H-60C-56 148-40 132-12 128Z', '#238f8a', 7);
    },
    move: ({ tick, excitement }) => ({ turn: Math.sin(tick / 14 + x) * excitement * 0.05 }),
  };
}

function drawShell(pen: Pen, lens: Lens): void {
  const { side, height, back } = ROOM;
  const whole = [lens.nearest, back] as const;
  pen.wash(lens.tile(0, [-side, side], whole), '#3d4384');
  pen.wash(lens.tile(height, [-side, side], whole), '#22254d');
  const squares = new Path2D();
  const seams = new Path2D();
  for (let row = 0; back - row * 0.115 > lens.nearest + 0.115; row++) {
    const depths = [back - (row + 1) * 0.115, back - row * 0.115] as const;
    for (let x = -side + (row % 2) * 184; x < side; x += 368) {
      squares.addPath(lens.tile(0, [x, x + 184], depths));
      seams.addPath(lens.tile(height, [x, x + 184], depths));
    }
  }
  pen.wash(squares, '#464d93');
  pen.wash(seams, '#272b58');
  for (const x of LAMPS) {
    const at = lens.project([x, 0, 0.08]);
    const scale = lens.scaleAt(0.08);
    pen.place({ at, scale, alpha: 0.1 }, () => {
      pen.wash(oval(0, 0, 250, 40), LAMPLIGHT);
      pen.wash(oval(0, 0, 170, 26), LAMPLIGHT);
    });
  }
  for (let sheet = 0; sheet < 9; sheet++) {
    const x = (sheet - 4) * 190 + scatter(sheet) * 90;
    const depth = sheet % 2 === 0 ? 0.17 : -0.085;
    const skew = (scatter(sheet + 0.4) - 0.5) * 0.04;
    const paper = lens.polygon(
      [x, 0, depth + skew],
      [x + 44, 0, depth - 0.02],
      [x + 70, 0, depth + 0.015 - skew],
      [x + 26, 0, depth + 0.035],
    );
    pen.wash(paper, '#9aa0cf');
  }
  for (const x of [-side, side]) {
    pen.shape(lens.panel(x, [0, height], whole), blend(PLASTER, INK, 0.4), 1.2);
    pen.wash(lens.panel(x, [0, 150], whole), '#262958');
    pen.shape(lens.panel(x, [0, 400], [0.16, 0.36]), '#6b4a63', 2);
    pen.shape(lens.panel(x, [230, 360], [0.2, 0.31]), '#c9b98a', 1.5);
    pen.shape(lens.panel(x, [424, 460], [0.21, 0.3]), '#2f9e77', 1.5);
    const arrow = [
      [438, 0.285],
      [438, 0.25],
      [429, 0.25],
      [442, 0.222],
      [455, 0.25],
      [446, 0.25],
      [446, 0.285],
    ] as const;
    pen.wash(lens.polygon(...arrow.map(([y, depth]) => [x, y, depth] as const)), PAPER);
    pen.shape(lens.panel(x, [186, 196], [0.19, 0.33]), STEEL, 1.5);
    for (let y = 246; y < 360; y += 16) pen.wash(lens.panel(x, [y, y + 3], [0.2, 0.31]), '#8a7a63');
  }
}

/** The open-plan floor, a little before midnight. */
export const OPEN_PLAN: Stage = {
  haze: NIGHT,
  window: WINDOW,
  outside: [SKY, AIRLINER, TOWERS],
  inside: [
    BACK_WALL,
    { ...COOLER, spot: [0, 0, 0.41] },
    { ...PLANT, spot: [-690, 0, 0.38] },
    { ...PLANT, spot: [660, 0, 0.4], size: 0.85 },
    colleague(-460, {
      skin: '#a86b48',
      hair: '#2b2140',
      haircut: 'curls',
      clothes: ORANGE,
      gaze: 1,
      mien: 'agog',
    }),
    colleague(-270, {
      skin: '#ffcfa6',
      hair: '#e0b04a',
      haircut: 'parting',
      clothes: TEAL,
      gaze: 1,
      mien: 'agog',
      hasGlasses: true,
    }),
    colleague(430, {
      skin: '#f0bd94',
      hair: '#b3264f',
      haircut: 'bob',
      clothes: '#9b7fe8',
      gaze: -1,
      mien: 'agog',
    }),
    { ...cubicle('chart'), spot: [-370, 0, 0.33] },
    { ...cubicle('solitaire'), spot: [370, 0, 0.33] },
    { ...SWIVEL_CHAIR, spot: [190, 0, 0.25] },
    ...LAMPS.map(lamp),
    { ...COPIER, spot: [-860, 0, 0.06], haze: 0.2 },
    { ...VENDING_MACHINE, spot: [862, 0, 0.06], haze: 0.2 },
  ],
  drawShell,
};
