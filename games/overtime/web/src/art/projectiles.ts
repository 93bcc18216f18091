import type { ProjectileId, ProjectilePicture } from '../generated/overtime.ts';
import { ITEMS } from './items.ts';
import { COFFEE, INK, PAPER, RED, SLATE, TEAL, WHITE } from './palette.ts';
import { box, oval, type Pen } from './pen.ts';
import { px, scatter } from './vector.ts';

const BREW = '#b36a34';
const CREMA = '#ffe2b0';
/** A breaking wave, with fingers of spray along its crest. */
const SPLASH =
  'M-70 12C-40 8-30 -6-28 -20C-38 -34-24 -42-18 -26C-14 -18-8 -22-8 -32C-8 -50 10 -48 6 -30C6 -22 14 -22 20 -30C32 -44 44 -30 30 -20C24 -14 30 -10 40 -12C58 -14 56 4 40 2C30 2 30 10 38 16C50 26 36 38 26 26C20 20 14 22 14 28C14 42-2 40-2 28C-6 18-40 24-70 12Z';

/** Thrown things, each about its middle and flying toward +x, `age` ticks after it was thrown. */
const PROJECTILES: Record<ProjectileId, (pen: Pen, age: number) => void> = {
  coffee(pen, age) {
    pen.place({ scale: [1, 1 + Math.sin(age / 1.5) * 0.08] }, () =>
      pen.solid(SPLASH, BREW, 4, () => {
        pen.wash('M-72 14C-40 20-10 0 12 8C20 14 16 44 0 44L-72 30Z', COFFEE);
        pen.line('M-1 -38V-30M34 -30 27 -25M46 -6H36M-20 -8Q-8 -18 8 -12', 3.5, CREMA);
      }),
    );
    pen.place({ at: [-66, 0], turn: 1.45 + Math.sin(age / 3) * 0.12 }, () => ITEMS.cup(pen));
    for (let drop = 0; drop < 6; drop++) {
      const flown = (age * 2 + drop * 7) % 24;
      pen.place({ turn: (drop - 3) * 0.62 + scatter(drop) * 0.3 }, () =>
        pen.shape(oval(50 + flown, 0, 6 - flown / 6, 4.5 - flown / 8), BREW, 1.8),
      );
    }
    pen.place({ alpha: 0.6 }, () =>
      pen.line('M-44 -12q-12 -6-8 -14t-10 -14M-64 -2q-12 -6-8 -14', 4, WHITE),
    );
  },

  paperPlane(pen, age) {
    pen.place({ at: [-((age * 4) % 26), 0], alpha: 0.7 }, () =>
      pen.line('M-40 0h-14m-12 0h-12m-14 0h-8m-18 0h-3', 4, WHITE),
    );
    pen.place({ turn: Math.sin(age / 4) * 0.07, scale: 1.1 }, () => ITEMS.plane(pen));
  },

  calculator(pen, age) {
    pen.place({ turn: age / 4, scale: 1.1 }, () => {
      pen.place({ alpha: 0.7 }, () =>
        pen.line('M-42 -6A42 42 0 0 1-14 -40M42 6A42 42 0 0 1 14 40', 4, WHITE),
      );
      ITEMS.calculator(pen);
    });
  },

  paperStorm(pen, age) {
    pen.glow([0, 0], 150, TEAL, 0.7);
    const sheets = Array.from({ length: 18 }, (_, sheet) => ({
      sheet,
      angle: age / 3.2 + sheet * 2.4,
    }));
    for (let ring = 0; ring < 5; ring++) {
      const at = [Math.sin(age / 3 + ring) * 8, ring * 46 - 92] as const;
      pen.place({ at, alpha: 0.75 }, () => pen.line(oval(0, 0, 88 - ring * 11, 15), 5, WHITE));
    }
    for (const { sheet, angle } of sheets.sort((a, b) => Math.cos(a.angle) - Math.cos(b.angle))) {
      const at = [Math.sin(angle) * (76 - sheet * 2.2), sheet * 11 - 94] as const;
      pen.place({ at, turn: angle * 0.7, scale: 0.9 + Math.cos(angle) * 0.2 }, () =>
        drawForm(pen, sheet),
      );
    }
  },
};

/** Draws a thrown thing and its shadow, about the middle of the floor. */
export function drawProjectile(pen: Pen, { id, x, y, vx, age }: ProjectilePicture): void {
  pen.place({ alpha: 0.3 }, () => pen.wash(oval(px(x), 0, 36, 7), INK));
  pen.place({ at: [px(x), -px(y)], scale: [vx < 0 ? -1 : 1, 1] }, () => PROJECTILES[id](pen, age));
}

/** A sheet of paperwork; every third has been stamped. */
export function drawForm(pen: Pen, number: number): void {
  pen.shape(box(-13, -17, 26, 34, 1), number % 2 === 0 ? WHITE : PAPER, 2.2);
  pen.line('M-7 -10H7M-7 -4H7M-7 2H2', 1.8, SLATE);
  if (number % 3 === 0) pen.line(oval(4, 9, 4), 2, RED);
}
