import type Phaser from 'phaser';
import { css, FONT, INK } from './look.ts';

/** A line of heavy text, centred on where it is put. */
export class Label {
  readonly text: Phaser.GameObjects.Text;

  constructor(
    scene: Phaser.Scene,
    style: { size: number; colour: number; outline?: number; italic?: boolean },
    /** Anything wider is shrunk to fit. */
    private readonly maxWidth = Number.POSITIVE_INFINITY,
  ) {
    this.text = scene.add.text(0, 0, '', {
      fontFamily: FONT,
      fontSize: style.size,
      fontStyle: style.italic ? 'italic 900' : '900',
      color: css(style.colour),
      stroke: css(INK),
      strokeThickness: style.outline ?? 0,
      padding: { x: style.italic ? style.size / 6 : 0, y: style.size / 8 },
    });
    this.text.setOrigin(0.5);
  }

  /** Cheap to call every frame: the letters are drawn again only when they or the zoom change. */
  show(words: string): void {
    const resolution = this.text.scene.cameras.main.zoom;
    if (this.text.style.resolution !== resolution) this.text.setResolution(resolution);
    this.text.setText(words.replace(/\s+/g, ' '));
    this.text.setScale(Math.min(1, this.maxWidth / this.text.width));
  }
}
