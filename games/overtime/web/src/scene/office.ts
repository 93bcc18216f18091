import type Phaser from 'phaser';
import { HEIGHT, INK, NIGHT, PAPER, RED, TEAL, YELLOW } from './look.ts';
import { box, oval, Pen, path } from './pen.ts';

/** How far either side of the middle there is scenery: the sheet, and room for the view to pan. */
const REACH = 800;
/** Where the back wall meets the carpet. */
const SKIRTING = 520;
const WINDOW = { left: -440, pane: 220, panes: 4, top: 130, bottom: 420 };

const WALL = 0x2d3359;
const TRIM = 0x444c7c;
const STEEL = 0x59628f;
const WOOD = 0x75607a;
const DIM_PAPER = 0xa9abc4;

/** The office after dark, in layers that slide past each other as the view pans. */
export class Office {
  private readonly layers: { graphics: Phaser.GameObjects.Graphics; nearness: number }[];

  constructor(scene: Phaser.Scene) {
    const painters = [
      [drawCity, 0.15],
      [drawWall, 0.55],
      [drawCarpet, 0.8],
      [drawFurniture, 0.7],
      [drawLamps, 0.9],
    ] as const;
    this.layers = painters.map(([paint, nearness]) => {
      const graphics = scene.add.graphics();
      paint(new Pen(graphics));
      return { graphics, nearness };
    });
  }

  /** `pan` is how far right the view has moved, at the fighters' depth. */
  draw(pan: number): void {
    for (const { graphics, nearness } of this.layers) graphics.x = -pan * nearness;
  }
}

/** A repeatable stand-in for chance, from 0 to 1, so that the skyline is the same every night. */
function scatter(n: number): number {
  return Math.abs(Math.sin(n * 91.7) * 4375.85) % 1;
}

function drawCity(pen: Pen): void {
  pen.wash(box(-560, 120, 1120, 310), 0x171a36);
  pen.wash(box(-560, 290, 1120, 140), 0x1e2145);
  for (let n = 0; n < 26; n++) {
    pen.wash(box(scatter(n) * 1000 - 500, 138 + scatter(n + 40) * 110, 2, 2), PAPER, 0.6);
  }
  pen.wash(oval([300, 196], 46), PAPER, 0.07);
  pen.wash(oval([300, 196], 30), 0xe4dfcb);
  pen.wash(oval([290, 188], 7), 0xc9c4b6);
  pen.wash(oval([311, 205], 5), 0xc9c4b6);
  for (let n = 0; n < 17; n++) {
    pen.wash(box(n * 64 - 550, 235 + scatter(n + 7) * 90, 56, 200), 0x272b55);
  }
  for (let n = 0; n < 12; n++) {
    const [left, top] = [n * 92 - 540, 265 + scatter(n + 3) * 100];
    pen.wash(box(left, top, 72, 170), 0x101226);
    for (let cell = 0; cell < 28; cell++) {
      const [x, y] = [left + 9 + (cell % 4) * 15, top + 12 + Math.floor(cell / 4) * 20];
      if (scatter(n * 31 + cell) < 0.27) pen.wash(box(x, y, 8, 10), YELLOW, 0.5);
    }
  }
}

function drawWall(pen: Pen): void {
  const { left, pane, panes, top, bottom } = WINDOW;
  pen.wash(box(-REACH, -20, 2 * REACH, top + 20), NIGHT);
  pen.wash(box(-REACH, bottom, 2 * REACH, SKIRTING - bottom), WALL);
  pen.wash(box(-REACH, top, REACH + left, bottom - top + 1), WALL);
  pen.wash(box(-left, top, REACH + left, bottom - top + 1), WALL);
  for (let n = 0; n < panes; n++) {
    const glass = pen.at([left + n * pane, top]);
    glass.wash(path('90,0 140,0 50,290 0,290'), PAPER, 0.03);
    for (let slat = 0; slat < ([6, 2, 3, 1][n] ?? 0); slat++) {
      glass.shape(box(6, slat * 11, pane - 12, 11), TRIM, 2);
    }
  }
  for (let n = 0; n <= panes; n++)
    pen.shape(box(left + n * pane - 7, top, 14, bottom - top), TRIM, 3);
  pen.shape(box(-REACH, top - 12, 2 * REACH, 12), TRIM, 3);
  pen.shape(box(left - 18, bottom, pane * panes + 36, 14), STEEL, 3);
  pen.shape(box(-REACH, SKIRTING - 14, 2 * REACH, 14), NIGHT, 3);

  const board = pen.at([-626, 200]).scaled(0.92, 1);
  board.shape(box(0, 0, 170, 130), DIM_PAPER);
  board.line(path('18,16 18,110 152,110'), 3, NIGHT);
  board.line(path('26,52 52,30 76,62 98,50 140,98'), 5, 0xb83e62);
  board.wash(path('148,106 128,101 144,87'), 0xb83e62);
  board.at([122, 12], 0.12).shape(box(0, 0, 28, 28), 0xcfae48, 2);

  const clock = pen.at([548, 215]);
  clock.shape(oval([0, 0], 44), STEEL);
  clock.shape(oval([0, 0], 35), DIM_PAPER, 3);
  for (let hour = 0; hour < 12; hour++) {
    clock.at([0, 0], (hour * Math.PI) / 6).line(path('26,0 32,0'), 2);
  }
  clock.line(path('-3,-19 0,0 -17,-21'), 4);
}

function drawCarpet(pen: Pen): void {
  pen.wash(box(-REACH, SKIRTING, 2 * REACH, HEIGHT - SKIRTING + 20), 0x3a3f6b);
  const rows = [SKIRTING, 546, 580, 624, 680, 750];
  const corner = (column: number, y: number): [number, number] => [column * (y - 280) * 0.42, y];
  rows.reduce((far, near, row) => {
    for (let column = -8 + (row % 2); column < 8; column += 2) {
      const next = column + 1;
      pen.wash(
        [corner(column, far), corner(next, far), corner(next, near), corner(column, near)],
        0x424878,
      );
    }
    return near;
  });
  pen.wash(box(-REACH, SKIRTING, 2 * REACH, 22), INK, 0.3);
  for (const [x, y, turn] of [
    [-470, 700, 0.4],
    [-110, 604, -0.7],
    [250, 703, 1.1],
    [520, 612, 0.3],
  ] as const) {
    const sheet = pen.at([x, y]).scaled(1, 0.36).at([0, 0], turn);
    sheet.shape(box(-20, -26, 40, 52), DIM_PAPER, 2);
  }
}

function drawFurniture(pen: Pen): void {
  drawCabinet(pen.at([-620, 560]));
  drawPlant(pen.at([-505, 562]));
  drawDesk(pen.at([-270, 566]), TEAL);
  drawDesk(pen.at([260, 566]).scaled(-1, 1), RED);
  drawCooler(pen.at([520, 562]));
  drawCabinet(pen.at([650, 560]));
}

function drawDesk(pen: Pen, glow: number): void {
  pen.wash(oval([10, 0], 170, 12), INK, 0.35);
  pen.shape(box(-132, -96, 74, 96), TRIM, 3);
  for (const y of [-88, -46]) {
    pen.shape(box(-124, y, 58, 36), STEEL, 2);
    pen.line(
      [
        [-104, y + 12],
        [-86, y + 12],
      ],
      3,
    );
  }
  pen.shape(box(116, -96, 12, 96), TRIM, 3);
  pen.shape(box(-142, -108, 284, 14), WOOD, 3);

  pen.shape(path('-58,-108 -50,-130 -36,-130 -28,-108'), NIGHT, 3);
  pen.shape(box(-96, -194, 106, 70), NIGHT, 3);
  pen.wash(box(-89, -187, 92, 56), glow, 0.35);
  for (const [n, height] of [14, 26, 20, 38].entries()) {
    pen.wash(box(-79 + n * 19, -137 - height, 13, height), glow, 0.6);
  }
  pen.at([-2, -200], 0.2).shape(box(0, 0, 18, 18), 0xcfae48, 2);
  for (const [n, shift] of [0, 4, -2, 3].entries()) {
    pen.shape(box(74 + shift, -116 - n * 8, 52, 8), DIM_PAPER, 2);
  }
  pen.shape(oval([-128, -120], 7), WALL, 3);
  pen.shape(box(-126, -131, 19, 23), DIM_PAPER, 3);

  pen.line(path('32,-50 32,-6'), 8);
  pen.line(path('-4,4 32,-8 68,4'), 6);
  pen.tube(
    [
      [[2, -56], 7],
      [[62, -56], 7],
    ],
    NIGHT,
  );
  pen.shape(path('6,-72 2,-126 12,-138 52,-138 62,-126 58,-72'), WALL, 3);
  pen.line(path('32,-84 32,-60'), 8);
}

function drawCabinet(pen: Pen): void {
  pen.wash(oval([0, 0], 66, 9), INK, 0.35);
  pen.shape(box(-48, -186, 96, 186), TRIM, 3);
  for (const y of [-178, -119, -60]) {
    pen.shape(box(-40, y, 80, 52), STEEL, 2);
    pen.wash(box(-12, y + 10, 24, 10), DIM_PAPER);
    pen.line([
      [-14, y + 32],
      [14, y + 32],
    ]);
  }
}

function drawPlant(pen: Pen): void {
  pen.wash(oval([0, 0], 42, 8), INK, 0.35);
  for (const turn of [-0.75, 0.7, -0.38, 0.34, 0]) {
    const leaf = pen.at([0, -46], turn).scaled(1, 1 - Math.abs(turn) * 0.4);
    leaf.shape(path('0,0 -13,-60 -11,-100 0,-136 11,-100 13,-60'), 0x26797a, 3);
  }
  pen.shape(path('-22,0 -30,-52 30,-52 22,0'), 0x8f4a66, 3);
}

function drawCooler(pen: Pen): void {
  pen.wash(oval([0, 0], 50, 8), INK, 0.35);
  pen.shape(
    path('-10,-118 -28,-134 -28,-190 -20,-200 20,-200 28,-190 28,-134 10,-118'),
    0x3f7fa3,
    3,
  );
  pen.wash(box(-19, -184, 7, 46), PAPER, 0.3);
  pen.shape(box(-32, -120, 64, 120), 0x8c91b4, 3);
  pen.shape(box(-20, -102, 40, 40), NIGHT, 2);
  pen.wash(box(-13, -99, 8, 13), RED);
  pen.wash(box(5, -99, 8, 13), TEAL);
}

function drawLamps(pen: Pen): void {
  for (const x of [-300, 300]) {
    const lamp = pen.at([x, 0]);
    lamp.wash(path('-44,146 44,146 250,660 -250,660'), YELLOW, 0.04);
    lamp.wash(oval([0, 660], 250, 40), YELLOW, 0.07);
    lamp.line(path('0,-20 0,118'), 3);
    lamp.shape(oval([0, 146], 15, 11), 0xffeaa0, 3);
    lamp.shape(path('-14,114 14,114 48,146 -48,146'), STEEL, 3);
  }
}
