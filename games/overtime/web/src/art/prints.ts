import { Pen } from './pen.ts';

export type Bounds = readonly [left: number, top: number, width: number, height: number];

/** A drawing that does not change. */
export interface Print {
  /** The same for every print that looks the same. */
  key: unknown;
  /** All that `paint` touches. */
  bounds: Bounds;
  /** The largest that it is shown, in the picture's units to one of its own. */
  scale: number;
  paint(pen: Pen): void;
}

/** Keeps drawings as images, so that showing one again costs a single copy. */
export class Prints {
  private readonly images = new Map<unknown, HTMLCanvasElement>();

  /** `density` is device pixels to one of the picture's. */
  constructor(readonly density: number) {}

  show(pen: Pen, print: Print): void {
    const image = this.images.get(print.key) ?? this.imageOf(print);
    this.images.set(print.key, image);
    pen.context.drawImage(image, ...print.bounds);
  }

  /** Frees the images at once, since some browsers allow only so much canvas. */
  release(): void {
    for (const image of this.images.values()) image.width = 0;
    this.images.clear();
  }

  private imageOf({ bounds: [left, top, width, height], scale, paint }: Print): HTMLCanvasElement {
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
