import type { NetBridge } from '@tickwright/client';
import Phaser from 'phaser';
import type { Overtime } from '../generated/overtime.ts';
import { playSound } from '../sound/speaker.ts';
import { Layer } from './layer.ts';
import type { FightOptions } from './options.ts';
import { Show } from './show.ts';

export const SCENE_KEY = 'fight';

/** Draws whatever the bridge shows. It may be restarted at any time. */
export class FightScene extends Phaser.Scene {
  private show: Show | null = null;

  /** `options` is read afresh for every frame. */
  constructor(
    private readonly bridge: NetBridge<Overtime>,
    private readonly options: Readonly<FightOptions>,
  ) {
    super(SCENE_KEY);
  }

  create(): void {
    const show = new Show(this.bridge, this.options);
    this.show = show;
    for (const paint of show.layers) this.add.existing(new Layer(this, paint));

    const stops = [
      this.bridge.on('event', (notice) => show.hear(notice)),
      this.bridge.on('jump', ({ past }) => show.jump(past)),
    ];
    // Destroying a game skips its scenes' shutdown, so either event must give everything back.
    const { SHUTDOWN, DESTROY } = Phaser.Scenes.Events;
    const release = (): void => {
      for (const stop of stops) stop();
      show.release();
      this.show = null;
      this.events.off(SHUTDOWN, release).off(DESTROY, release);
    };
    this.events.on(SHUTDOWN, release).on(DESTROY, release);
  }

  override update(): void {
    const { show } = this;
    const frame = show && this.bridge.frame();
    // A listener of the bridge may have just stopped the scene.
    if (!frame || this.show !== show) return;
    for (const { name, pan } of show.advance(frame, this.scale, performance.now())) {
      playSound(name, this.options.volume, pan);
    }
  }
}
