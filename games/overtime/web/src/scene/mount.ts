import type { NetBridge } from '@tickwright/client';
import Phaser from 'phaser';
import type { Overtime } from '../generated/overtime.ts';
import { canvasSize } from './canvas-size.ts';
import { FightScene, SCENE_KEY } from './fight-scene.ts';
import type { FightOptions } from './options.ts';

export type { FightOptions };

/** A fight that is being shown. */
export interface Fight {
  game: Phaser.Game;
  /** Changes options, from the next frame on. */
  set(options: Partial<FightOptions>): void;
  destroy(): void;
}

/** Shows the fight as large as fits in `parent`, until `destroy` is called. */
export function mountFight(
  parent: HTMLElement,
  bridge: NetBridge<Overtime>,
  initial: Partial<FightOptions> = {},
): Fight {
  const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)').matches;
  const options: FightOptions = {
    boxes: false,
    reducedMotion,
    volume: 0.7,
    artwork: {},
    ...initial,
  };
  let area = { clientWidth: parent.clientWidth, clientHeight: parent.clientHeight };
  const game = new Phaser.Game({
    // The picture is all paths, which Canvas draws natively and WebGL must first cut into
    // triangles on every frame. Without a graphics card the difference is several times over.
    type: Phaser.CANVAS,
    parent,
    // The stage covers every pixel.
    clearBeforeRender: false,
    canvasStyle: 'display: block; width: 100%; height: 100%; object-fit: contain',
    scale: { mode: Phaser.Scale.NONE, ...canvasSize(area, devicePixelRatio), expandParent: false },
    input: { keyboard: false, mouse: false, touch: false, gamepad: false, windowEvents: false },
    audio: { noAudio: true },
    autoFocus: false,
    banner: false,
    scene: new FightScene(bridge, options),
  });

  const observer = new ResizeObserver(() => {
    area = { clientWidth: parent.clientWidth, clientHeight: parent.clientHeight };
  });
  observer.observe(parent);
  // Resizing clears the canvas, so it is done just before a frame is drawn. This also notices a
  // window that has moved to a denser screen.
  game.events.on(Phaser.Core.Events.PRE_STEP, () => {
    const { width, height } = canvasSize(area, devicePixelRatio);
    if (width !== game.scale.width || height !== game.scale.height)
      game.scale.resize(width, height);
  });

  return {
    game,
    set: (changes) => void Object.assign(options, changes),
    destroy(): void {
      observer.disconnect();
      // Phaser puts destruction off until its next frame, which a hidden tab does not have.
      game.scene.stop(SCENE_KEY);
      game.canvas?.remove();
      game.destroy(true);
    },
  };
}
