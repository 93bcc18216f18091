import { Pen } from './pen.ts';

export type Bounds = readonly [left: number, top: number, width: number, height: number];

/** A drawing that does not change. */
export interface Sprite {
  /** Names the image in the cache. Sprites that look the same have the same key. */
  key: unknown;
  /** All that `paint` touches. */
  bounds: Bounds;
  /** The largest that it is shown, in the picture's units to one of its own. */
  scale: number;
  paint(pen: Pen): void;
}

/** Keeps drawings as images, so that showing one again costs a single copy. */
export class SpriteCache {
  private readonly images = new Map<unknown, HTMLCanvasElement>();

  /** `density` is device pixels to one of the picture's. */
  constructor(readonly density: number) {}

  show(pen: Pen, sprite: Sprite): void {
    const image = this.images.get(sprite.key) ?? this.imageOf(sprite);
    this.images.set(sprite.key, image);
    pen.context.drawImage(image, ...sprite.bounds);
  }

  /** Frees the images at once, since some browsers allow only so much canvas. */
  release(): void {
    for (const image of this.images.values()) image.width = 0;
    this.images.clear();
  }

  private imageOf({ bounds: [left, top, width, height], scale, paint }: Sprite): HTMLCanvasElement {
    const image = document.createElement('canvas');
    image.width = Math.ceil(width * scale * this.density);
    image.height = Math.ceil(height * scale * this.density);
    const pen = Pen.on(image);
    pen.context.scale(image.width / width, image.height / height);
    pen.context.translate(-left, -top);
    paint(pen);
    return image;
  }
}
