import { polygon } from '../pen.ts';
import type { Point } from '../vector.ts';

/** The picture is this high at any size, with y down from its top and x from its middle. */
export const HEIGHT = 720;
/** How high above the floor the camera is. */
export const EYE = 230;
/** The closest that the camera comes in play. Scenery is sharp up to here. */
export const CLOSE = 1.24;
/** Where in the picture the fighters' feet are, unless the camera has risen. */
const FOOTING = 672;
/** A wider shot shows more floor, so that it is not half ceiling. */
const WIDE_LIFT = 110;

/** Where the camera is. */
export interface Shot {
  /** The place on the stage that is in the middle of the picture. */
  x: number;
  /** How far the picture has slid down, to keep a jump in sight. */
  rise: number;
  /** The size at which the fighters are drawn. */
  zoom: number;
}

/** A place in the room: pixels across and up, and a depth that is 0 where the fighters stand. */
export type Spot = readonly [x: number, y: number, depth: number];

/** Perspective: what is deeper is smaller, and moves less as the camera pans and zooms. */
export class Lens {
  constructor(
    readonly shot: Shot,
    /** The width of the picture. */
    readonly width: number,
  ) {}

  scaleAt(depth: number): number {
    return 1 / (1 / this.shot.zoom + depth);
  }

  project([x, y, depth]: Spot): Point {
    const { shot } = this;
    const horizon = FOOTING - (CLOSE - shot.zoom) * WIDE_LIFT + shot.rise - EYE * shot.zoom;
    const scale = this.scaleAt(depth);
    return [(x - shot.x) * scale, horizon + (EYE - y) * scale];
  }

  polygon(...corners: readonly Spot[]): Path2D {
    return polygon(...corners.map((corner) => this.project(corner)));
  }

  /** A level rectangle at the height `y`. */
  tile(y: number, [left, right]: Point, [near, far]: Point): Path2D {
    return this.polygon([left, y, near], [right, y, near], [right, y, far], [left, y, far]);
  }

  /** An upright rectangle on a side wall at `x`. */
  panel(x: number, [bottom, top]: Point, [near, far]: Point): Path2D {
    return this.polygon([x, bottom, near], [x, top, near], [x, top, far], [x, bottom, far]);
  }

  /** The depth at which a surface is sure to have left the picture, on its way toward the camera. */
  get nearest(): number {
    return -0.7 / this.shot.zoom;
  }
}
