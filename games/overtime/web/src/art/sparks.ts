import { letter } from './lettering.ts';
import { ORANGE, PAPER, RED, SKY, TEAL, WHITE, YELLOW } from './palette.ts';
import { box, oval, type Pen, star } from './pen.ts';
import { drawForm } from './projectiles.ts';
import { easeOut, lerp, type Point, ramp, rotate, scatter, TAU } from './vector.ts';

/** One kind of spark. It is drawn about its middle, for a blow that travels toward +x. */
interface Spark {
  ticks: number;
  /** Said above it, so that it is told by more than shape and colour. */
  word?: readonly [words: string, colour: string];
  /** `t` runs from 0 to 1 over its life, and `seed` makes one differ from the next. */
  paint(pen: Pen, t: number, seed: number): void;
}

/** Just over the tallest fighter's head. */
const WORD_HEIGHT = 350;
const NOTES = [YELLOW, PAPER, RED, TEAL];

export const SPARKS = {
  hit: {
    ticks: 30,
    paint(pen, t, seed) {
      spikes(pen, ramp(t, 0, 0.36), seed, WHITE, 125);
      burst(pen, ramp(t, 0, 0.34), seed, ORANGE, YELLOW);
      stationery(pen, t, seed, 7);
    },
  },
  counter: {
    ticks: 42,
    word: ['COUNTER!', YELLOW],
    paint(pen, t, seed) {
      ring(pen, ramp(t, 0, 0.4), RED, 135);
      spikes(pen, ramp(t, 0, 0.36), seed, RED, 175);
      pen.place({ scale: 1.2 }, () => burst(pen, ramp(t, 0, 0.3), seed, RED, WHITE));
      stationery(pen, t, seed, 11);
    },
  },
  block: {
    ticks: 16,
    paint(pen, t) {
      const size = 0.85 + easeOut(t) * 0.3;
      pen.place({ scale: [size * ramp(t, 1, 0.6), size] }, () => {
        pen.shape('M22 -72C-36 -52-36 52 22 72C-6 36-6 -36 22 -72Z', SKY, 3);
        pen.line('M-4 -40Q-20 0-4 40', 4, WHITE);
      });
      for (const turn of [-1, -0.4, 0.4, 1]) {
        pen.place({ turn, alpha: 1 - t * t }, () =>
          pen.line(box(-62 - t * 44, 0, 24 * (1 - t), 0.1), 5, SKY),
        );
      }
    },
  },
  absorb: {
    ticks: 34,
    word: ['IGNORED!', YELLOW],
    paint(pen, t) {
      ring(pen, ramp(t, 0, 0.4), YELLOW, 90);
      ring(pen, ramp(t, 0.1, 0.5), WHITE, 60);
    },
  },
  escape: {
    ticks: 34,
    word: ['DECLINED!', TEAL],
    paint(pen, t, seed) {
      ring(pen, ramp(t, 0, 0.5), TEAL, 120);
      spikes(pen, ramp(t, 0, 0.45), seed, WHITE, 110);
    },
  },
  clash: {
    ticks: 26,
    paint(pen, t, seed) {
      if (t < 0.4) pen.place({ scale: 1 - t * 2 }, () => pen.shape(star(4, 14, 80), WHITE, 3));
      for (const side of [-1, 1])
        pen.place({ scale: [side, 1] }, () => stationery(pen, t, seed + side, 4));
    },
  },
  dust: { ticks: 20, paint: (pen, t) => puffs(pen, t, [-1, -0.6, 0.6, 1], 1) },
  skid: { ticks: 20, paint: (pen, t) => puffs(pen, t, [-1.2, -0.8, -0.4], 1.15) },
  slam: {
    ticks: 32,
    paint(pen, t, seed) {
      puffs(pen, ramp(t, 0, 0.8), [-1.7, -1.1, -0.5, 0.5, 1.1, 1.7], 1.5);
      for (let sheet = 0; sheet < 4; sheet++) {
        const at = [
          (sheet - 1.5) * 90 * easeOut(t),
          -Math.sin(t * 2.6) * (50 + scatter(seed + sheet) * 70),
        ] as const;
        pen.place({ at, turn: sheet + t * 3, scale: ramp(t, 1, 0.75) * 0.8 }, () =>
          drawForm(pen, sheet),
        );
      }
    },
  },
} as const satisfies Record<string, Spark>;

export type SparkKind = keyof typeof SPARKS;

/** A spark in the air. */
export interface LiveSpark {
  kind: SparkKind;
  size: number;
  /** The blow travels toward the sign of this. */
  direction: number;
  /** Where it is, from the middle of the floor, with y up. */
  at: Point;
  seed: number;
  /** The share of its life that has passed. */
  t: number;
}

export function drawSpark(
  pen: Pen,
  { kind, size, direction, at: [x, y], seed, t }: LiveSpark,
): void {
  const { paint, word }: Spark = SPARKS[kind];
  pen.place({ at: [x, -y], scale: [size * direction, size] }, () => paint(pen, t, seed));
  if (!word) return;
  const scale = Math.min(easeOut(ramp(t, -0.05, 0.15)), ramp(t, 1, 0.88));
  pen.place({ at: [x, -WORD_HEIGHT - t * 22], turn: -0.08, scale }, () =>
    letter(pen, word[0], [0, 0], { size: 25, colour: word[1], finish: 'title' }),
  );
}

/** Paper that falls over a picture `width` by `height` for as long as it is drawn. */
export function drawConfetti(pen: Pen, ticks: number, width: number, height: number): void {
  for (let piece = 0; piece < 44; piece++) {
    const fallen = ticks * (3 + scatter(piece) * 3) - scatter(piece + 0.3) * height * 0.7;
    if (fallen < 0) continue;
    const flutter = ticks / 9 + piece;
    const x = (scatter(piece + 0.6) - 0.5) * width + Math.sin(flutter / 2) * 30;
    pen.place(
      { at: [x, (fallen % (height + 60)) - 30], turn: flutter / 3, scale: [1, Math.cos(flutter)] },
      () =>
        piece % 5 === 0
          ? drawForm(pen, piece)
          : pen.shape(box(-8, -8, 16, 16), NOTES[piece % 4] ?? YELLOW, 2),
    );
  }
}

function burst(pen: Pen, t: number, seed: number, rim: string, heart: string): void {
  if (t === 1) return;
  pen.place(
    { turn: scatter(seed) * TAU, scale: Math.min(0.75 + t * 1.6, ramp(t, 1, 0.55) * 1.1) },
    () => {
      pen.shape(star(10, 24, 60, 0.3), rim, 3);
      pen.wash(star(10, 17, 43, 0.3), heart);
      pen.wash(star(5, 9, 22), WHITE);
    },
  );
}

function spikes(pen: Pen, t: number, seed: number, colour: string, reach: number): void {
  if (t === 1) return;
  for (let spike = 0; spike < 8; spike++) {
    const tip = reach * (0.7 + scatter(seed + spike) * 0.5) * lerp(0.6, 1, easeOut(t));
    pen.place({ turn: (spike + scatter(seed - spike) * 0.6) * (TAU / 8) }, () =>
      pen.place({ at: [tip, 0], scale: [(tip * (1 - t) * 0.7) / 100, 1] }, () =>
        pen.wash('M0 0-70 -5-100 0-70 5Z', colour),
      ),
    );
  }
}

function ring(pen: Pen, t: number, colour: string, radius: number): void {
  if (t > 0 && t < 1) pen.line(oval(0, 0, radius * lerp(0.3, 1, easeOut(t))), 14 * (1 - t), colour);
}

/** Sticky notes and paper clips, knocked loose. */
function stationery(pen: Pen, t: number, seed: number, count: number): void {
  for (let piece = 0; piece < count; piece++) {
    const flown = 24 + easeOut(t) * (70 + scatter(seed + piece) * 110);
    const [x, y] = rotate([flown, 0], (piece / count) * 2.8 - 1.9);
    pen.place({ at: [x, y + t * t * 90], turn: piece + t * 8, scale: ramp(t, 1, 0.7) }, () => {
      if (piece % 3 === 2)
        pen.cord('M-3 -4V5a3 3 0 0 0 6 0V-7a4.5 4.5 0 0 0-9 0V4', 1.6, WHITE, 1.2);
      else pen.shape(box(-6, -6, 12, 12), NOTES[piece % 4] ?? YELLOW, 1.8);
    });
  }
}

function puffs(pen: Pen, t: number, reaches: readonly number[], size: number): void {
  const cloud = new Path2D();
  for (const reach of reaches) {
    const radius = size * (8 + Math.abs(reach) * 7) * Math.sin(lerp(0.6, Math.PI, t));
    const x = reach * (44 + easeOut(t) * 50);
    cloud.addPath(oval(x, -radius * 0.6 - t * 10, Math.max(0, radius)));
    cloud.addPath(oval(x - reach * 13, -radius * 0.3 - t * 6, Math.max(0, radius * 0.7)));
  }
  pen.place({ alpha: 0.6 }, () => pen.wash(cloud, PAPER));
}
