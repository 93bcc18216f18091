export type Point = readonly [x: number, y: number];

export const TAU = 2 * Math.PI;

export function add(a: Point, b: Point): Point {
  return [a[0] + b[0], a[1] + b[1]];
}

/** Turns about the origin, from +x toward +y. */
export function rotate([x, y]: Point, radians: number): Point {
  const sin = Math.sin(radians);
  const cos = Math.cos(radians);
  return [x * cos - y * sin, x * sin + y * cos];
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(b[0] - a[0], b[1] - a[1]);
}

export function heading(from: Point, to: Point): number {
  return Math.atan2(to[1] - from[1], to[0] - from[0]);
}

export function lerp(a: number, b: number, t: number): number {
  return a + (b - a) * t;
}

export function between(a: Point, b: Point, t: number): Point {
  return [lerp(a[0], b[0], t), lerp(a[1], b[1], t)];
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

/** How far `value` is from `start` to `end`, held within 0 to 1. */
export function ramp(value: number, start: number, end: number): number {
  return clamp((value - start) / (end - start), 0, 1);
}

/** Fast at first, then settling. */
export function easeOut(t: number): number {
  return 1 - (1 - t) ** 3;
}

/** A number from 0 up to 1 that looks random, and is always the same for the same `seed`. */
export function scatter(seed: number): number {
  const wave = Math.sin(seed * 91.17 + 3.3) * 24_631.7;
  return wave - Math.floor(wave);
}

/** One of the rules' milli-pixel lengths, in the pixels that everything is drawn in. */
export function px(milliPixels: number): number {
  return milliPixels / 1000;
}
