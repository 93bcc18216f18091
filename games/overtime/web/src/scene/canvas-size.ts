import { clamp } from '../art/vector.ts';

/** A parent of any shape between these is filled. */
const NARROWEST = 4 / 3;
const WIDEST = 21 / 9;
/** The canvas is never lower or higher than this, in device pixels. */
const MIN_HEIGHT = 180;
const MAX_HEIGHT = 2160;

/** One canvas pixel for each device pixel of the largest picture that fits in a parent. */
export function canvasSize(
  { clientWidth, clientHeight }: Pick<HTMLElement, 'clientWidth' | 'clientHeight'>,
  pixelRatio: number,
): { width: number; height: number } {
  const shape = clamp(clientWidth / clientHeight || 16 / 9, NARROWEST, WIDEST);
  const fitted = Math.min(clientHeight, clientWidth / shape) * pixelRatio;
  const height = clamp(fitted, MIN_HEIGHT, MAX_HEIGHT);
  return { width: Math.round(height * shape), height: Math.round(height) };
}
