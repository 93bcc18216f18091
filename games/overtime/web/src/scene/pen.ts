import type Phaser from 'phaser';
import { INK } from './look.ts';
import { add, heading, type Point, rotate } from './vector.ts';

const OUTLINE = 4;
const CAP_SEGMENTS = 8;

/** Draws flat shapes with ink outlines, in a frame of reference that can be moved and turned. */
export class Pen {
  constructor(
    private readonly graphics: Phaser.GameObjects.Graphics,
    private readonly place: (point: Point) => Point = (point) => point,
  ) {}

  /** A pen whose origin is at `origin`, turned by `radians`. */
  at(origin: Point, radians = 0): Pen {
    return new Pen(this.graphics, (point) => this.place(add(origin, rotate(point, radians))));
  }

  /** A pen whose axes are stretched, or flipped by a negative factor. Outlines keep their width. */
  scaled(x: number, y: number): Pen {
    return new Pen(this.graphics, (point) => this.place([point[0] * x, point[1] * y]));
  }

  /** Fills a polygon with no outline. */
  wash(points: readonly Point[], colour: number, alpha = 1): void {
    this.graphics.fillStyle(colour, alpha);
    this.trace(points).closePath().fillPath();
  }

  shape(points: readonly Point[], colour: number, outline = OUTLINE): void {
    this.graphics.fillStyle(colour).lineStyle(outline, INK);
    this.trace(points).closePath().fillPath().strokePath();
  }

  line(points: readonly Point[], width = OUTLINE, colour = INK, alpha = 1): void {
    this.graphics.lineStyle(width, colour, alpha);
    this.trace(points).strokePath();
  }

  /** Tapering segments through `joints`, outlined as one piece. */
  tube(joints: readonly (readonly [at: Point, radius: number])[], colour: number): void {
    for (const [grow, fill] of [
      [OUTLINE, INK],
      [0, colour],
    ] as const) {
      joints.reduce((from, to) => {
        this.wash(capsule(from[0], from[1] + grow, to[0], to[1] + grow), fill);
        return to;
      });
    }
  }

  private trace(points: readonly Point[]): Phaser.GameObjects.Graphics {
    this.graphics.beginPath();
    points.forEach((point, index) => {
      if (index === 0) this.graphics.moveTo(...this.place(point));
      else this.graphics.lineTo(...this.place(point));
    });
    return this.graphics;
  }
}

/** Points written as in SVG: `'0,0 10,0 5,8'`. */
export function path(coordinates: string): Point[] {
  return coordinates.split(' ').map((pair) => {
    const [x = 0, y = 0] = pair.split(',').map(Number);
    return [x, y];
  });
}

export function box(x: number, y: number, width: number, height: number): Point[] {
  return [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ];
}

export function oval([x, y]: Point, radiusX: number, radiusY = radiusX): Point[] {
  const sides = Math.min(48, 12 + Math.round(radiusX / 2));
  return Array.from({ length: sides }, (_, side) => {
    const angle = (side / sides) * 2 * Math.PI;
    return [x + Math.cos(angle) * radiusX, y + Math.sin(angle) * radiusY];
  });
}

export function star(spikes: number, inner: number, outer: number): Point[] {
  return Array.from({ length: spikes * 2 }, (_, corner) =>
    rotate([corner % 2 === 0 ? outer : inner, 0], (corner / spikes) * Math.PI),
  );
}

function capsule(from: Point, fromRadius: number, to: Point, toRadius: number): Point[] {
  const cap = (centre: Point, radius: number, start: number): Point[] =>
    Array.from({ length: CAP_SEGMENTS + 1 }, (_, step) =>
      add(centre, rotate([radius, 0], start + (step / CAP_SEGMENTS) * Math.PI)),
    );
  const along = heading(from, to);
  return [...cap(to, toRadius, along - Math.PI / 2), ...cap(from, fromRadius, along + Math.PI / 2)];
}
