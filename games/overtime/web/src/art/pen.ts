import { INK, shade } from './palette.ts';
import { heading, type Point, rotate, TAU } from './vector.ts';

/** A path, or SVG path data. Data is parsed once and kept, so it must be a constant. */
export type Shape = Path2D | string;

/** A frame of reference: moved, then turned clockwise, then scaled. */
export interface Placing {
  at?: Point;
  turn?: number;
  scale?: number | Point;
  alpha?: number;
}

export const OUTLINE = 3.5;
/** The font for words that the game's own lettering may lack, such as players' names. */
const FONT = '"Arial Black", "Helvetica Neue", Arial, system-ui, sans-serif';
const parsed = new Map<string, Path2D>();

/** Draws in the game's style, flat colour inside ink outlines, with y down. */
export class Pen {
  private tint: string | null = null;

  constructor(readonly context: CanvasRenderingContext2D) {
    context.lineJoin = 'round';
    context.lineCap = 'round';
  }

  /** A pen for the whole of a canvas. */
  static on(canvas: HTMLCanvasElement): Pen {
    const context = canvas.getContext('2d');
    if (context === null) throw new Error('The canvas has no 2D context');
    return new Pen(context);
  }

  place({ at, turn, scale, alpha }: Placing, draw: () => void): void {
    const { context } = this;
    context.save();
    if (at) context.translate(...at);
    if (turn) context.rotate(turn);
    if (typeof scale === 'number') context.scale(scale, scale);
    else if (scale) context.scale(...scale);
    if (alpha !== undefined) context.globalAlpha *= Math.max(0, alpha);
    draw();
    context.restore();
  }

  /** Draws only inside `shape`. */
  inside(shape: Shape, draw: () => void): void {
    this.context.save();
    this.context.clip(pathOf(shape));
    draw();
    this.context.restore();
  }

  /** Has everything drawn come out in one colour. */
  silhouette(colour: string, draw: () => void): void {
    this.tint = colour;
    draw();
    this.tint = null;
  }

  /** Colour with no outline. */
  wash(shape: Shape, colour: string | CanvasGradient): void {
    this.context.fillStyle = this.tint ?? colour;
    this.context.fill(pathOf(shape));
  }

  line(shape: Shape, width = OUTLINE, colour = INK): void {
    this.context.strokeStyle = this.tint ?? colour;
    this.context.lineWidth = width;
    this.context.stroke(pathOf(shape));
  }

  /** Colour with an outline round the outside, so that overlapping parts of a path read as one. */
  shape(shape: Shape, colour: string | CanvasGradient, outline = OUTLINE): void {
    this.line(shape, outline * 2);
    this.wash(shape, colour);
  }

  /** A shape that is lit from the front and above. `detail` is drawn on it, and cut to its edge. */
  solid(shape: Shape, colour: string, depth = 5, detail?: () => void): void {
    this.shape(shape, shade(colour));
    if (this.tint) return;
    this.inside(shape, () => {
      this.place({ at: [depth, -depth * 0.7] }, () => this.wash(shape, colour));
      detail?.();
    });
  }

  /** A line of colour with an outline. */
  cord(shape: Shape, width: number, colour: string, outline = OUTLINE): void {
    this.line(shape, width + outline * 2);
    this.line(shape, width, colour);
  }

  /** Colours spread evenly from the height `top` down to `bottom`. */
  fade(top: number, bottom: number, ...colours: string[]): CanvasGradient {
    return spread(this.context.createLinearGradient(0, top, 0, bottom), colours);
  }

  /** A pool of light. */
  glow([x, y]: Point, radius: number, colour: string, alpha: number): void {
    const light = this.context.createRadialGradient(x, y, 0, x, y, radius);
    this.place({ alpha }, () =>
      this.wash(oval(x, y, radius), spread(light, [colour, `${colour}55`, `${colour}00`])),
    );
  }

  /** Outlined text in a system font, squeezed into `width` if it is longer. */
  text(words: string, [x, y]: Point, style: TextStyle): void {
    const { context } = this;
    context.font = `italic 900 ${style.size}px ${FONT}`;
    context.textAlign = style.align ?? 'center';
    context.textBaseline = 'middle';
    context.strokeStyle = INK;
    context.lineWidth = style.size / 3.5;
    context.strokeText(words, x, y, style.width);
    context.fillStyle = style.colour;
    context.fillText(words, x, y, style.width);
  }
}

interface TextStyle {
  size: number;
  colour: string;
  align?: CanvasTextAlign;
  width?: number;
}

export function box(x: number, y: number, width: number, height: number, corner = 0): Path2D {
  const path = new Path2D();
  path.roundRect(x, y, width, height, corner);
  return path;
}

export function oval(x: number, y: number, radiusX: number, radiusY = radiusX): Path2D {
  const path = new Path2D();
  path.ellipse(x, y, radiusX, radiusY, 0, 0, TAU);
  return path;
}

/** Straight lines from point to point. */
export function trail(...points: readonly Point[]): Path2D {
  const path = new Path2D();
  for (const point of points) path.lineTo(...point);
  return path;
}

export function polygon(...points: readonly Point[]): Path2D {
  const path = trail(...points);
  path.closePath();
  return path;
}

/** A star about the origin. `ragged` is how much shorter every other spike is, from 0 to 1. */
export function star(spikes: number, inner: number, outer: number, ragged = 0): Path2D {
  const radius = (corner: number): number =>
    corner % 2 === 1 ? inner : outer * (corner % 4 === 0 ? 1 : 1 - ragged);
  const corners = Array.from({ length: spikes * 2 }, (_, corner) =>
    rotate([0, -radius(corner)], (corner / spikes) * Math.PI),
  );
  return polygon(...corners);
}

/** A tube that swells and tapers through circles of the given radii. */
export function tube(...joints: readonly (readonly [at: Point, radius: number])[]): Path2D {
  const path = new Path2D();
  joints.reduce((from, to) => {
    const side = heading(from[0], to[0]) + Math.PI / 2;
    const piece = new Path2D();
    piece.arc(...from[0], from[1], side, side + Math.PI);
    piece.arc(...to[0], to[1], side + Math.PI, side);
    piece.closePath();
    path.addPath(piece);
    return to;
  });
  return path;
}

function pathOf(shape: Shape): Path2D {
  if (typeof shape !== 'string') return shape;
  const path = parsed.get(shape) ?? new Path2D(shape);
  parsed.set(shape, path);
  return path;
}

function spread(gradient: CanvasGradient, colours: readonly string[]): CanvasGradient {
  for (const [index, colour] of colours.entries()) {
    gradient.addColorStop(index / (colours.length - 1), colour);
  }
  return gradient;
}
