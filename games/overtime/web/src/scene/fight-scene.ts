import type { NetBridge } from '@tickwright/client';
import Phaser from 'phaser';
import type { Overtime } from '../generated/overtime.ts';
import { playSound } from '../sound/speaker.ts';
import { FightRenderer } from './fight-renderer.ts';
import { Layer } from './layer.ts';
import type { FightOptions } from './options.ts';

export const SCENE_KEY = 'fight';

/** Draws whatever the bridge shows. It may be restarted at any time. */
export class FightScene extends Phaser.Scene {
  private fightRenderer: FightRenderer | null = null;

  /** `options` is read afresh for every frame. */
  constructor(
    private readonly bridge: NetBridge<Overtime>,
    private readonly options: Readonly<FightOptions>,
  ) {
    super(SCENE_KEY);
  }

  create(): void {
    const renderer = new FightRenderer(this.bridge, this.options);
    this.fightRenderer = renderer;
    for (const paint of renderer.layers) this.add.existing(new Layer(this, paint));

    const stops = [
      this.bridge.on('event', (notice) => renderer.onEvent(notice)),
      this.bridge.on('jump', ({ past }) => renderer.jump(past)),
    ];
    // Destroying a game skips its scenes' shutdown, so either event must give everything back.
    const { SHUTDOWN, DESTROY } = Phaser.Scenes.Events;
    const release = (): void => {
      for (const stop of stops) stop();
      renderer.release();
      this.fightRenderer = null;
      this.events.off(SHUTDOWN, release).off(DESTROY, release);
    };
    this.events.on(SHUTDOWN, release).on(DESTROY, release);
  }

  override update(): void {
    const renderer = this.fightRenderer;
    const frame = renderer && this.bridge.frame();
    // A listener of the bridge may have just stopped the scene.
    if (!frame || this.fightRenderer !== renderer) return;
    for (const { name, pan } of renderer.advance(frame, this.scale, performance.now())) {
      playSound(name, this.options.volume, pan);
    }
  }
}
