import type { Costume } from './costume.ts';
import { INK, PAPER, RED, YELLOW } from './look.ts';
import { oval, type Pen, path } from './pen.ts';
import type { Face } from './skeleton.ts';
import type { Point } from './vector.ts';

const SKULL = path(
  '-30,8 -26,23 -14,32 4,34 20,30 30,19 33,2 32,-14 26,-27 14,-33 -2,-32 -18,-24 -28,-10',
);
const QUIFF = path(
  '-27,-10 -35,8 -33,26 -20,39 -2,44 16,46 26,54 29,45 43,47 38,33 28,23 8,23 -8,21 -13,4 -19,4',
);
const BOB = path(
  '-24,-22 -35,-8 -37,14 -28,32 -10,41 12,41 28,33 36,17 22,21 12,27 2,18 -11,14 -15,0',
);
const EYES: readonly Point[] = [
  [3, 3],
  [23, 3],
];

/** The height of each brow's outer and inner end. */
const BROWS: Record<Face, readonly [number, number]> = {
  calm: [15, 12],
  fierce: [17, 8],
  braced: [14, 9],
  hurt: [11, 17],
  out: [14, 16],
  happy: [15, 17],
  glum: [10, 15],
};

/** Draws a head that faces right, about the pen's origin, with y up. */
export function drawHead(pen: Pen, costume: Costume, face: Face): void {
  if (costume.hairstyle === 'bun') {
    pen.tube(
      [
        [[-52, 34], 2],
        [[-12, 60], 2],
      ],
      YELLOW,
    );
    pen.shape(oval([-27, 40], 16), costume.hair);
  }
  pen.shape(SKULL, costume.skin);
  pen.shape(costume.hairstyle === 'bun' ? BOB : QUIFF, costume.hair);
  pen.shape(oval([-19, -4], 6.5, 8), costume.skinShade, 3);

  EYES.forEach((eye, index) => {
    const toNose = pen.at(eye).scaled(index === 0 ? 1 : -1, 1);
    if (costume.glasses) toNose.shape(oval([0, 0], 10, 9.5), PAPER, 3);
    drawEye(toNose, face, index === 0 ? 1.5 : -1.5, costume.glasses);
    const [outer, inner] = BROWS[face];
    toNose.line(
      [
        [-8, outer - 3],
        [7, inner - 3],
      ],
      4,
    );
  });
  if (costume.glasses) pen.line(path('-7,4 -17,5'), 3);
  pen.line(path('15,-4 20,-11 14,-12'), 2.5);
  drawMouth(pen, face);
}

function drawEye(pen: Pen, face: Face, gaze: number, behindGlass: boolean): void {
  switch (face) {
    case 'out':
      pen.line(path('-5,-5 5,5'), 3);
      pen.line(path('-5,5 5,-5'), 3);
      break;
    case 'hurt':
      pen.line(path('-5,5 4,0 -5,-5'), 3);
      break;
    case 'happy':
      pen.line(path('-6,-2 -3,3 3,3 6,-2'), 3);
      break;
    case 'glum':
      pen.line(path('-6,0 -2,-3 2,-3 6,0'), 3);
      break;
    default:
      if (!behindGlass) pen.shape(oval([0, 0], 6.5, 7), PAPER, 2);
      pen.wash(oval([gaze, 0], 3.4, 4), INK);
  }
}

function drawMouth(pen: Pen, face: Face): void {
  switch (face) {
    case 'calm':
      pen.line(path('4,-19 12,-21 22,-20'), 3);
      break;
    case 'glum':
      pen.line(path('4,-24 9,-20 17,-20 21,-23'), 3);
      break;
    case 'braced':
      pen.shape(path('2,-17 24,-17 22,-25 3,-25'), PAPER, 3);
      break;
    case 'happy':
      pen.shape(path('0,-15 25,-16 20,-25 12,-28 4,-24'), PAPER, 3);
      break;
    case 'out':
      pen.shape(oval([15, -24], 4.5, 7), RED, 2);
      pen.line(path('4,-19 22,-19'), 3);
      break;
    default:
      pen.wash(oval([13, -22], 10, 8), INK);
      pen.wash(oval([12, -25], 5.5, 3), RED);
  }
}
