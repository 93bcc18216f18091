import { Pen } from './pen.ts';

export type Bounds = readonly [left: number, top: number, width: number, height: number];

/** Drawings that do not change, kept as images so that showing one again costs a single copy. */
export class Prints<Key> {
  private readonly images = new Map<Key, HTMLCanvasElement>();

  /**
   * Shows what `paint` draws inside `bounds`. It is painted only the first time for each `key`, with
   * `density` image pixels to each of its own.
   */
  show(pen: Pen, key: Key, bounds: Bounds, density: number, paint: (pen: Pen) => void): void {
    const image = this.images.get(key) ?? print(bounds, density, paint);
    this.images.set(key, image);
    pen.context.drawImage(image, ...bounds);
  }

  /** Frees the images at once, since some browsers allow only so much canvas. */
  release(): void {
    for (const image of this.images.values()) image.width = 0;
    this.images.clear();
  }
}

function print(
  [left, top, width, height]: Bounds,
  density: number,
  paint: (pen: Pen) => void,
): HTMLCanvasElement {
  const image = document.createElement('canvas');
  image.width = Math.ceil(width * density);
  image.height = Math.ceil(height * density);
  const pen = Pen.on(image);
  pen.context.scale(image.width / width, image.height / height);
  pen.context.translate(-left, -top);
  paint(pen);
  return image;
}
