import { letter } from '../lettering.ts';
import {
  blend,
  INK,
  ORANGE,
  PAPER,
  RED,
  SKY,
  SLATE,
  STEEL,
  TEAL,
  WHITE,
  YELLOW,
} from '../palette.ts';
import { box, oval, type Pen } from '../pen.ts';
import { scatter } from '../vector.ts';
import type { Flat } from './stage.ts';

/** Things that stand on the floor, about the middle of their base. */
type Piece = Pick<Flat, 'bounds' | 'paint'>;

const BRIGHTS = [RED, YELLOW, TEAL, ORANGE, SKY];

export function drawFooting(pen: Pen, halfWidth: number): void {
  pen.place({ alpha: 0.35 }, () => pen.wash(oval(0, 0, halfWidth, 10), INK));
}

export const PLANT: Piece = {
  bounds: [-130, -300, 260, 314],
  paint(pen) {
    drawFooting(pen, 58);
    for (const [turn, scale] of [
      [-0.1, 1.1],
      [0.38, 1],
      [-0.52, 0.92],
      [0.8, 0.74],
      [-0.95, 0.66],
      [0.12, 0.7],
    ] as const) {
      pen.place({ at: [0, -66], turn, scale }, () => {
        pen.line('M0 0V-90', 6);
        pen.solid('M0 -70C-44 -84-36 -160 4 -200C36 -156 44 -84 0 -70Z', '#3fbf83', 12, () =>
          pen.line('M0 -70 3 -180M1 -100-18 -122M1 -116 20 -138M2 -136-12 -156', 2, '#1d7a5c'),
        );
      });
    }
    pen.solid('M-38 -66H38L28 0H-28Z', '#e2735a', 10);
    pen.solid(box(-44, -80, 88, 18, 4), '#e2735a', 4);
  },
};

export const COOLER: Piece = {
  bounds: [-64, -270, 128, 284],
  paint(pen) {
    drawFooting(pen, 58);
    pen.solid(
      'M-12 -156V-166C-44 -168-38 -190-38 -240Q-38 -262 0 -262T38 -240C38 -190 44 -168 12 -166V-156Z',
      '#58b7f0',
      7,
      () => {
        pen.wash(box(-44, -266, 88, 34), '#b9e6ff');
        pen.line('M-40 -212H40M-40 -194H40', 2, '#2f7fc0');
        pen.line('M22 -226V-186', 5, WHITE);
      },
    );
    pen.solid(box(-40, -156, 80, 156, 6), PAPER, 10);
    pen.shape(box(-24, -132, 50, 52, 5), SLATE, 2.5);
    pen.line('M-10 -126v12', 8, RED);
    pen.line('M12 -126v12', 8, SKY);
    pen.line('M-22 -30H24M-22 -20H24', 2.5, SLATE);
  },
};

export const COPIER: Piece = {
  bounds: [-130, -240, 250, 254],
  paint(pen) {
    drawFooting(pen, 108);
    pen.shape('M84 -128 112 -146 116 -138 84 -112Z', STEEL);
    pen.solid(box(-86, -150, 172, 146, 8), '#d8d5e8', 14, () => {
      pen.line('M-90 -96H90M-90 -52H90');
      pen.line('M-18 -76H26M-18 -30H26', 7, SLATE);
      pen.shape(box(-60, -132, 104, 14, 3), INK, 1);
    });
    pen.shape('M-44 -126H24L32 -98 14 -104 2 -84-16 -98-38 -88Z', WHITE, 2.5);
    pen.solid(box(-94, -176, 188, 30, 6), STEEL, 5);
    pen.shape(box(24, -169, 36, 15, 2), '#c8f7c5', 2);
    pen.shape(oval(76, -161, 6), RED, 2);
    pen.place({ at: [-92, -180], turn: -0.24 }, () => pen.solid(box(0, -12, 180, 14, 5), SLATE, 3));
    pen.place({ at: [-52, -64], turn: -0.12 }, () => {
      pen.shape(box(-28, -20, 56, 44), YELLOW, 2);
      letter(pen, 'JAM', [0, 2], { size: 13, colour: INK, finish: 'plain' });
    });
  },
};

export const VENDING_MACHINE: Piece = {
  bounds: [-116, -372, 232, 386],
  paint(pen) {
    drawFooting(pen, 110);
    pen.solid(box(-92, -364, 184, 362, 10), '#c43d6b', 14);
    letter(pen, 'DINNER', [0, -334], { size: 22, colour: YELLOW });
    pen.shape(box(-74, -304, 112, 212, 5), pen.fade(-304, -92, '#d9f4ff', '#7fb8e6'));
    for (let snack = 0; snack < 16; snack++) {
      const [x, y] = [-67 + (snack % 4) * 26, -290 + Math.floor(snack / 4) * 51];
      if (scatter(snack) > 0.2)
        pen.shape(box(x, y, 19, 32, 3), BRIGHTS[(snack * 7) % 5] ?? RED, 1.8);
      pen.line(box(-74, y + 36, 112, 0.1), 3);
    }
    pen.shape(box(50, -280, 30, 84, 4), blend(SLATE, INK, 0.5), 2.5);
    pen.line('M58 -262h14', 8, '#c8f7c5');
    pen.line('M59 -240h.1m12 0h.1m-12 13h.1m12 0h.1m-12 13h.1m12 0h.1', 7, PAPER);
    pen.shape(box(-66, -68, 100, 36, 5), blend(SLATE, INK, 0.6), 2.5);
  },
};

export const SWIVEL_CHAIR: Piece = {
  bounds: [-70, -190, 140, 204],
  paint(pen) {
    drawFooting(pen, 58);
    pen.cord('M0 -70V-22M-44 -12 0 -24 44 -12M-26 -76Q-44 -80-42 -120', 6, STEEL, 2.6);
    pen.line('M-44 -6h.1M44 -6h.1M2 -6h.1', 14);
    pen.solid(box(-38, -88, 86, 20, 10), ORANGE, 4);
    pen.place({ at: [-40, -140], turn: -0.12 }, () =>
      pen.solid(box(-12, -42, 24, 80, 12), ORANGE, 5),
    );
  },
};

/** A desk in front of its partition, which hides whoever is behind it from the chest down. */
export function cubicle(screen: 'chart' | 'solitaire'): Piece {
  return {
    bounds: [-190, -240, 380, 254],
    paint(pen) {
      drawFooting(pen, 186);
      pen.solid(box(-174, -222, 348, 216, 8), '#5f7fb8', 10, () => {
        pen.wash(box(-174, -110, 348, 110), '#3f5288');
        pen.line('M-174 -208H174M58 -208V0', 2.5);
      });
      for (const [note, x] of [84, 116, 142].entries()) {
        pen.place({ at: [x, -180 + (note % 2) * 18], turn: scatter(note) - 0.5 }, () =>
          pen.shape(box(-10, -10, 20, 20), BRIGHTS[note] ?? YELLOW, 1.6),
        );
      }
      pen.glow([-50, -160], 78, SKY, 0.6);
      pen.shape('M-58 -130h16v14h14v6h-44v-6h14Z', STEEL, 2.5);
      pen.shape(box(-102, -198, 104, 70, 6), '#2b2a4a');
      pen.wash(box(-96, -192, 92, 56, 3), screen === 'chart' ? '#c9f1ff' : '#2fae6e');
      if (screen === 'chart') pen.line('M-82 -146v-10m20 10v-22m20 22v-16m20 16v-34', 11, TEAL);
      else
        for (let card = 0; card < 6; card++)
          pen.shape(box(-89 + card * 13, -186 + (card % 3) * 10, 14, 20, 2), WHITE, 1);
      pen.shape('M30 -110v-24h20v24ZM84 -110v-8h56v8ZM88 -118v-8h56v8ZM82 -126v-8h56v8Z', PAPER, 2);
      pen.cord('M-150 -100V-2', 8, STEEL, 2.6);
      pen.solid(box(70, -100, 90, 98, 3), STEEL, 8, () =>
        pen.line('M70 -52H160M104 -78h24M104 -28h24'),
      );
      pen.solid(box(-170, -112, 340, 15, 4), '#d9a06b', 3);
    },
  };
}

export const AQUARIUM: Piece = {
  bounds: [-126, -290, 252, 304],
  paint(pen) {
    drawFooting(pen, 120);
    pen.solid(box(-100, -120, 200, 118, 4), '#8a4a3a', 12, () =>
      pen.line('M0 -120V0M-14 -70v20M14 -70v20'),
    );
    const tank = box(-106, -272, 212, 150, 6);
    pen.shape(tank, pen.fade(-272, -122, '#8df0e8', '#1f8fb8'));
    pen.inside(tank, () => {
      pen.line(
        'M-76 -130q-14 -26 0 -46t-2 -44M-58 -130q12 -20 0 -36t4 -24M78 -130q-12 -22 2 -40t-4 -34',
        8,
        '#1d8a5c',
      );
      pen.wash('M-110 -138Q-40 -152 10 -138T110 -142V-110H-110Z', '#f3d9a0');
      pen.line('M-110 -256q26 -8 52 0t52 0 52 0 60 0', 3, WHITE);
    });
    pen.solid(box(-112, -284, 224, 16, 4), '#4a2c48', 3);
  },
};

/** The shark that swims in the aquarium. */
export const SHARK: Piece = {
  bounds: [-50, -34, 98, 58],
  paint(pen) {
    const body =
      'M42 0C30 -14 12 -16 6 -15L-6 -29-8 -13C-18 -10-24 -6-30 -4L-44 -18-40 0-44 14-30 4C-10 16 26 18 42 0Z';
    pen.shape(body, SLATE, 2.2);
    pen.inside(body, () => pen.wash(oval(14, 14, 36, 11), WHITE));
    pen.line('M27 -4h.1', 4);
    pen.line('M22 6 34 4', 1.8);
    pen.shape('M12 8 6 19 13 21 16 9Z', RED, 1.2);
  },
};

export const TROPHY: Piece = {
  bounds: [-100, -330, 200, 344],
  paint(pen) {
    drawFooting(pen, 92);
    pen.solid('M-76 0V-22H-58V-150H-72V-170H72V-150H58V-22H76V0Z', '#efe2e0', 14, () =>
      pen.line('M-58 -150H58M-58 -22H58', 2.5),
    );
    pen.shape(box(-44, -116, 92, 52, 3), '#e0a526', 2.4);
    letter(pen, 'BEST', [2, -101], { size: 13, colour: INK, finish: 'plain' });
    letter(pen, 'BOSS', [2, -79], { size: 13, colour: INK, finish: 'plain' });
    pen.cord('M-44 -300C-92 -306-78 -246-30 -246M44 -300C92 -306 78 -246 30 -246', 7, YELLOW, 3);
    pen.solid(
      'M-50 -318H50C52 -262 34 -232 9 -222V-198L34 -186V-172H-34V-186L-9 -198V-222C-34 -232-52 -262-50 -318Z',
      YELLOW,
      12,
      () => pen.line('M32 -302Q32 -268 18 -250', 6, WHITE),
    );
  },
};
