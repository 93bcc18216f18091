import type { FighterId, StageId } from '../generated/overtime.ts';
import { INK } from './palette.ts';
import { box, type Pen } from './pen.ts';
import type { Bounds, SpriteCache } from './sprite-cache.ts';
import { HEIGHT, type Lens } from './stages/lens.ts';

/** Uploaded images that have loaded, by name. Each takes the place of a built-in drawing. */
export type Artwork = Readonly<Partial<Record<string, HTMLImageElement>>>;

/** The names that are looked for. public/asset-slots.json offers them to administrators. */
export const BACKDROPS: Record<StageId, string> = {
  openPlan: 'backdrop-open-plan',
  boardroom: 'backdrop-boardroom',
};
export const PORTRAITS: Record<FighterId, string> = {
  intern: 'portrait-intern',
  auditor: 'portrait-auditor',
  boss: 'portrait-boss',
};

/** How far a backdrop reaches past each edge of the picture, so that a shake uncovers nothing. */
const MARGIN = 40;
const WIDE = (HEIGHT + 2 * MARGIN) * 2;
const HIGH = HEIGHT + 2 * MARGIN;
const BOUNDS: Bounds = [-WIDE / 2, -HIGH / 2, WIDE, HIGH];
/** The share of the camera's panning that a backdrop follows. */
const PARALLAX = 0.25;

/** Covers the whole picture with an image. */
export function drawBackdrop(
  pen: Pen,
  sprites: SpriteCache,
  image: HTMLImageElement,
  lens: Lens,
): void {
  const scale = Math.max(1, (lens.width + 2 * MARGIN) / WIDE);
  const slack = (WIDE * scale - lens.width) / 2 - MARGIN;
  const x = Math.min(slack, Math.max(-slack, -lens.shot.x * PARALLAX));
  const paint = (sprite: Pen): void => {
    // The last frame is never cleared, and would show through a clear image.
    sprite.wash(box(...BOUNDS), INK);
    drawCropped(sprite, image, WIDE, HIGH);
  };
  pen.place({ at: [x, HEIGHT / 2], scale }, () =>
    sprites.show(pen, { key: image, bounds: BOUNDS, scale, paint }),
  );
}

/** Fills a rectangle about the origin with as much of the middle of an image as fits it. */
export function drawCropped(
  pen: Pen,
  image: HTMLImageElement,
  width: number,
  height: number,
): void {
  const scale = Math.max(width / image.naturalWidth, height / image.naturalHeight);
  const wide = image.naturalWidth * scale;
  const high = image.naturalHeight * scale;
  pen.inside(box(-width / 2, -height / 2, width, height), () => {
    pen.context.imageSmoothingQuality = 'high';
    pen.context.drawImage(image, -wide / 2, -high / 2, wide, high);
  });
}
