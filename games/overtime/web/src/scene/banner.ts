import type Phaser from 'phaser';
import type { Announcement } from './announcer.ts';
import { Label } from './lettering.ts';
import { HEIGHT, INK, PAPER, RED, WIDTH, YELLOW } from './look.ts';
import { box, Pen } from './pen.ts';
import { easeOut, lerp, ramp } from './vector.ts';

const SLAM_MS = 130;
const COLOURS: Record<Announcement['kind'], number> = { call: YELLOW, finish: RED, pause: PAPER };

/** An announcement, slapped across the stage like a strip of tape. */
export class Banner {
  private readonly dimmer: Phaser.GameObjects.Rectangle;
  private readonly strip: Phaser.GameObjects.Container;
  private readonly graphics: Phaser.GameObjects.Graphics;
  private readonly title: Label;
  private readonly detail: Label;
  private shown = { title: '', sinceMs: 0 };

  constructor(scene: Phaser.Scene) {
    this.dimmer = scene.add.rectangle(0, HEIGHT / 2, WIDTH, HEIGHT, INK, 0.6).setVisible(false);
    this.graphics = scene.add.graphics();
    this.title = new Label(scene, { size: 96, colour: INK, italic: true }, 900);
    this.detail = new Label(scene, { size: 28, colour: PAPER }, 900);
    this.detail.text.setY(88);
    this.strip = scene.add.container(0, 205, [this.graphics, this.title.text, this.detail.text]);
    this.strip.setRotation(-0.035);
  }

  /** Has `announcement` be in place already, when it is next drawn. */
  settle(announcement: Announcement | null): void {
    this.shown = { title: announcement?.title ?? '', sinceMs: -SLAM_MS };
  }

  draw(announcement: Announcement | null, nowMs: number): void {
    const title = announcement?.title ?? '';
    if (title !== this.shown.title) this.shown = { title, sinceMs: nowMs };
    this.dimmer.setVisible(announcement?.kind === 'pause');
    this.strip.setVisible(announcement !== null);
    if (announcement === null) return;

    this.title.show(title);
    this.detail.show(announcement.detail ?? '');
    this.strip.setScale(lerp(1.35, 1, easeOut(ramp(nowMs - this.shown.sinceMs, 0, SLAM_MS))));

    const pen = new Pen(this.graphics.clear());
    if (announcement.detail) {
      const half = this.detail.text.displayWidth / 2 + 22;
      pen.wash(box(-half, 56, 2 * half, 58), INK);
    }
    const half = this.title.text.displayWidth / 2 + 40;
    const tornEdge = [-58, -35, -12, 12, 35, 58].map((y, n) => [half + (n % 2) * 12, y] as const);
    const tape = [...tornEdge, ...tornEdge.map(([x, y]) => [-x, -y] as const)];
    pen.at([8, 9]).wash(tape, INK);
    pen.shape(tape, COLOURS[announcement.kind], 5);
  }
}
