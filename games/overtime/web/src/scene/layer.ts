import Phaser from 'phaser';
import { Pen } from '../art/pen.ts';
import { HEIGHT } from '../art/stages/lens.ts';

/** A game object that draws itself with a pen, in the picture's own units. */
export class Layer extends Phaser.GameObjects.GameObject {
  constructor(
    scene: Phaser.Scene,
    private readonly paint: (pen: Pen) => void,
  ) {
    super(scene, 'Layer');
  }

  /** Phaser's Canvas renderer calls this for each object on the display list. */
  renderCanvas({ currentContext: context }: Phaser.Renderer.Canvas.CanvasRenderer): void {
    const { width, height } = context.canvas;
    context.save();
    context.setTransform(height / HEIGHT, 0, 0, height / HEIGHT, width / 2, 0);
    this.paint(new Pen(context));
    context.restore();
  }
}
